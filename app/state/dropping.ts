/** Files that the user drops or picks: a project, source files, or data for the open experiment. */
import { isProjectFileName } from '../../src/project/project-text';
import { attachData } from './attaching';
import { readShared } from './links';
import { startProject } from './new-project';
import { ask, dismiss, messageOf, notify } from './notices';
import { importProject, navigate } from './opening';
import { readFile } from './read-file';
import { MAIN, objectionToName, openTab, writeFile } from './workspace';

const MAX_SOURCE_BYTES = 2_000_000;

/** Notepad adds `.txt` to what it saves, and an import cannot hold a quotation mark. */
const sourceName = ({ name }: File) =>
  name.replace(/['"]/g, '').replace(/\.(ts|wgsl|md)(\.txt)?$/i, (_, ending: string) => `.${ending.toLowerCase()}`);

export async function receiveFiles(files: File[]): Promise<void> {
  dismiss('data');
  dismiss('run');
  try {
    const project = files.find((file) => isProjectFileName(file.name));
    if (project) {
      const shared = await readShared(project);
      const copy = await (await import('../assignment/resume')).savedCopyOf(shared.project).catch(() => undefined);
      return await (copy ? navigate(`#saved=${copy.origin.id}`) : importProject(shared.project, shared));
    }
    const zip = files.find((file) => /\.zip$/i.test(file.name));
    if (zip && (await (await import('../export/import-zip')).importZip(zip))) return;
    const hasCode = files.some((file) => /\.(ts|wgsl)$/.test(sourceName(file)));
    const sources = files.filter((file) => hasCode && /\.(ts|wgsl|md)$/.test(sourceName(file)));
    const data = files.filter((file) => !sources.includes(file));
    if (sources.length) await addSources(sources);
    if (data.length) await attachData(data);
  } catch (error) {
    notify('data', messageOf(error));
  }
}

async function addSources(sources: File[]): Promise<void> {
  const files: Record<string, string> = {};
  const { readText } = await import('../../src/project/export/folder');
  for (const file of sources) {
    const name = sourceName(file);
    if (name in files) throw new Error(`Two of these files would both be ${name}. Drop one of them.`);
    files[name] = readText({ name: file.name, bytes: await readFile(file, MAX_SOURCE_BYTES) });
  }
  const [first, ...others] = Object.keys(files);
  if (MAIN in files) return startProject(files);

  if (!others.length && first.endsWith('.wgsl')) {
    const choice = await ask({
      title: `Open ${first}`,
      text: 'What should be done with this kernel?',
      choices: [
        { value: 'new', label: 'New experiment', help: 'With a main.ts written from its bindings.' },
        { value: 'add', label: 'Add to this project', help: 'To import from your own code.' },
      ],
    });
    if (!choice) return;
    if (choice === 'new') {
      files[MAIN] = (await import('../../src/editor/starter')).starterFor(files, first);
      return startProject(files);
    }
  }
  const objection = Object.keys(files)
    .map((name) => objectionToName(name))
    .find(Boolean);
  if (objection) throw new Error(`${objection} Rename or delete it first.`);
  for (const [name, text] of Object.entries(files)) writeFile(name, text);
  openTab(first);
}
