/** Attaches data files to the open experiment, each in its place. */
import type { MissingFile, Project } from '../../src/project';
import { hashData } from '../../src/project/bytes';
import type { AttachedFile, Description } from '../../src/report/request';
import { ask, dismiss, offerUndo, type Question } from './notices';
import { readFile } from './read-file';
import { describe, runIfSafe, useRun } from './run';
import { editProject, MAIN, useWorkspace } from './workspace';

/** Where a file of this name can go. */
function slotsFor(name: string, { data, inputFields }: Description): Question['choices'] {
  const declared = Object.entries(data).map(([value, { help }]) => ({ value, label: value, help }));
  if (!/\.np[yz]$/i.test(name)) return declared;
  const fields = inputFields.filter((field) => !Object.hasOwn(data, field));
  return [
    ...declared,
    ...fields.map((value) => ({ value, label: value, help: 'Replaces this array of the input.' })),
    { value: 'expected', label: 'expected', help: 'The right output, to check every variant against.' },
  ];
}

/** The slot for a file, or `undefined` when the user cancels. */
async function chooseSlot(name: string, description: Description): Promise<string | undefined> {
  const choices = slotsFor(name, description);
  if (!choices.length) {
    throw new Error(
      `This experiment declares no data, so it cannot read ${name}. Open a sample that does, or add a "data" field to ${MAIN}.`,
    );
  }
  const named = choices.find(({ value }) => name.toLowerCase().startsWith(`${value.toLowerCase()}.`));
  if (named) return named.value;
  if (choices.length === 1 && choices[0].value !== 'expected') return choices[0].value;
  return ask({ title: `Attach ${name}`, text: 'What is this file for?', choices });
}

export async function attachData(files: File[]): Promise<void> {
  const { opening, project: before } = useWorkspace.getState();
  const description = useRun.getState().description ?? (await describe());
  let missing = before.missingData ?? [];
  const supplied: AttachedFile[] = [];
  const fresh: AttachedFile[] = [];

  for (const file of files) {
    const { name } = file;
    const bytes = await readFile(file);
    const wanted = missing.find(({ size, hash }) => size === bytes.length && hash === hashData(bytes));
    if (wanted) {
      supplied.push({ slot: wanted.slot, name: wanted.name, bytes });
      missing = missing.filter((other) => other !== wanted);
    } else if (missing.some((other) => other.name === name)) {
      throw new Error(
        `This ${name} differs from the one that the link was made with. To use it anyway, first remove the missing one under Data.`,
      );
    } else {
      if (!description) throw new Error(`Press Run first, so that the experiment can say what ${name} is for.`);
      const slot = await chooseSlot(name, description);
      if (!slot) return;
      fresh.push({ slot, name, bytes });
    }
  }
  const [firstSlot] = Object.keys(description?.data ?? {});
  const sharesSlot = ({ slot = firstSlot }: { slot?: string }) => fresh.some((file) => file.slot === slot);
  const sharesName = (old: { name: string }) => fresh.some((file) => file.name === old.name);
  const isDeclared = ({ slot = firstSlot }: { slot?: string }) => slot in (description?.data ?? {});
  const neighbours = before.data.filter((old) => sharesSlot(old) && isDeclared(old) && !sharesName(old));
  const choice = neighbours.length ? await askToReplace(neighbours) : 'replace';
  if (!choice || opening !== useWorkspace.getState().opening) return;

  const stays = (old: AttachedFile | MissingFile) =>
    !sharesSlot(old) || (choice === 'add' && isDeclared(old) && !sharesName(old));
  const data = [...useWorkspace.getState().project.data.filter(stays), ...supplied, ...fresh];
  changeData({ data, missingData: missing.filter(stays) }, fresh.length > 0);
}

const askToReplace = (attached: AttachedFile[]) =>
  ask({
    title: 'Replace the data?',
    text: `This experiment already has ${attached.map(({ name }) => name).join(', ')}.`,
    choices: [
      { value: 'replace', label: 'Replace', help: 'Use only what was just dropped.' },
      { value: 'add', label: 'Add', help: 'The files belong together, like a header and its data.' },
    ],
  });

export function removeData(file: AttachedFile | MissingFile): void {
  const { data, missingData } = useWorkspace.getState().project;
  changeData(
    { data: data.filter((other) => other !== file), missingData: missingData?.filter((other) => other !== file) },
    'bytes' in file,
  );
  if (!('bytes' in file)) return;
  offerUndo(`Removed ${file.name}.`, () => {
    const now = useWorkspace.getState().project;
    changeData({ data: [...now.data, file], missingData: now.missingData }, true);
  });
}

/** A live parameter, such as an isovalue, was chosen for the data at hand, and goes when that is `replaced`. */
function changeData(change: Pick<Project, 'data' | 'missingData'>, replaced: boolean): void {
  const specs = useRun.getState().description?.params;
  const chosen = Object.entries(useWorkspace.getState().project.params);
  const params = Object.fromEntries(chosen.filter(([name]) => !replaced || specs?.[name]?.role !== 'live'));
  editProject({ ...change, params });
  dismiss('run');
  dismiss('undo');
  runIfSafe();
}
