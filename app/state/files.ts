/** Renaming and deleting the open project's files. */
import { messageOf, notify, offerUndo } from './notices';
import { openTab, replaceFiles, useWorkspace, writeFile } from './workspace';

const { getState } = useWorkspace;

export function deleteFile(name: string): void {
  const { [name]: text, ...others } = getState().project.files;
  replaceFiles(others);
  offerUndo(`Deleted ${name}.`, () => {
    // A new file may have taken the name since.
    let free = name;
    for (let number = 2; isTaken(free); number++) free = name.replace(/(\.\w+)?$/, `-${number}$&`);
    writeFile(free, text);
    openTab(free);
  });
}

const isTaken = (name: string) =>
  Object.keys(getState().project.files).some((other) => other.toLowerCase() === name.toLowerCase());

/** Imports of the file, and in it, follow. */
export async function renameFile(from: string, to: string): Promise<void> {
  const { opening } = getState();
  try {
    const { moveWithSolution } = await import('../assignment/set-up/rename');
    const { project, tabs, opening: current } = getState();
    if (opening !== current || !Object.hasOwn(project.files, from)) return;
    replaceFiles(moveWithSolution(project.files, from, to), {
      tabs: tabs.map((tab) => (tab === from ? to : tab)),
      active: to,
    });
  } catch (error) {
    notify('saving', `${from} could not be renamed: ${messageOf(error)}`);
  }
}
