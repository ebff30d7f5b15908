import { PROJECT_FILE_SUFFIX, writeProjectFile } from '../../src/project/project-text';
import { messageOf, notify } from './notices';
import { useWorkspace } from './workspace';

const REVOKE_AFTER_MS = 60_000;

export async function download(name: string, make: () => Promise<Uint8Array | string>): Promise<void> {
  try {
    const href = URL.createObjectURL(new Blob([(await make()) as BlobPart], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
  } catch (error) {
    notify('download', `${name} could not be saved. ${messageOf(error)}`);
  }
}

export const downloadProject = (project = useWorkspace.getState().project) =>
  download(project.name + PROJECT_FILE_SUFFIX, async () => writeProjectFile(project));
