/** Opens links and project files, and shows what they hold besides the project. */
import type { Shared } from '../../src/project/shared';
import { sizeWarning } from '../../src/project/sizing';
import { showTab } from '../results/tab';
import { useAdapter } from './adapter';
import { ask, notify } from './notices';
import { showOthers } from './others';
import { readFile } from './read-file';
import { describe } from './run';
import { changeSettings, useWorkspace } from './workspace';

const sharing = () => import('../../src/project/sharing');

/** A link alone must not make the reader's browser call on another site. */
async function askToFetch({ host, href }: URL): Promise<void> {
  const agreed = await ask({
    title: `Fetch this project from ${host}?`,
    text: `The link names the file ${href.slice(0, 300)}. That site will see the request, without your cookies. Nothing runs until you press Run.`,
    choices: [{ value: 'yes', label: 'Fetch' }],
  });
  if (!agreed) throw new Error(`Nothing was fetched from ${host}. Reload the page to be asked again.`);
}

export async function fetchLink(link: string, consent: (url: URL) => unknown = askToFetch): Promise<Shared> {
  const [{ openLink }, { samples }] = await Promise.all([sharing(), import('../../src/samples/catalogue')]);
  return openLink(link, samples, consent);
}

export const readShared = async (file: File) => (await sharing()).openProjectFile(await readFile(file));

/** Call it once the project is shown. */
export function showExtras({ panel, results, cautions, sizing }: Partial<Shared>): void {
  showOthers(results);
  // Only a link or a project file has these.
  if (!cautions) return;
  showTab(panel ?? 'Result');
  if (cautions.length) notify('link', cautions.join(' '), 'warn');
  warnOfSize(sizing, useWorkspace.getState().opening);
}

function warnOfSize(sizing: Shared['sizing'], opening: number): void {
  const { known, adapter } = useAdapter.getState();
  if (!known) {
    const unsubscribe = useAdapter.subscribe(() => {
      unsubscribe();
      warnOfSize(sizing, opening);
    });
  }
  const { project, opening: current } = useWorkspace.getState();
  const warning = adapter && opening === current && sizeWarning(adapter, sizing, project.preset);
  if (!warning) return;
  const act = () => {
    changeSettings({ params: {}, preset: undefined });
    void describe();
  };
  const hasSettings = project.preset || Object.keys(project.params).length > 0;
  notify('size', warning, 'warn', hasSettings ? { label: "Drop the link's settings", act } : undefined);
}
