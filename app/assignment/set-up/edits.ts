/** What a teacher's choices do to the open project. */
import {
  ASSIGNMENT_FILE,
  type Assignment,
  type Case,
  editableFiles,
  type Files,
  isSolution,
  readAssignment,
  solutionName,
  withAssignment,
} from '../../../src/assignment';
import { newId } from '../../../src/project/saved';
import { useRun } from '../../state/run';
import { editProject, openTab, README, useWorkspace } from '../../state/workspace';
import { useCheck } from '../store';

const currentFiles = () => useWorkspace.getState().project.files;

export function changeAssignment(change: Partial<Assignment>, files = currentFiles()): void {
  editProject({ files: withAssignment(files, { ...readAssignment(files), ...change }) });
}

export const replaced = <Item>(items: Item[], index: number, item?: Item) =>
  item === undefined ? items.toSpliced(index, 1) : items.with(index, item);

/** With the preset and the values that Run would use now. */
export function newCase(cases: Case[]): Case {
  const { params, preset = useRun.getState().description?.preset } = useWorkspace.getState().project;
  let number = cases.length + 1;
  while (cases.some(({ name }) => name === `Case ${number}`)) number++;
  return { name: `Case ${number}`, preset, params, points: 1, private: false, goals: [] };
}

/** What a file holds when it is made editable is taken to work. */
const withSolutions = (files: Files, names: string[]): Files => ({
  ...Object.fromEntries(names.map((name) => [solutionName(name), files[name]])),
  ...files,
});

export function openSolution(name: string): void {
  if (!(solutionName(name) in currentFiles())) editProject({ files: withSolutions(currentFiles(), [name]) });
  openTab(solutionName(name));
}

export function setEditable(name: string, isEditable: boolean): void {
  const files = currentFiles();
  const others = editableFiles(files, readAssignment(files)).filter((each) => each !== name);
  if (isEditable) changeAssignment({ editable: [...others, name] }, withSolutions(files, [name]));
  else changeAssignment({ editable: others });
}

export function makeAssignment(): void {
  const { name, files, variants } = useWorkspace.getState().project;
  const kernels = Object.keys(files).filter((file) => file.endsWith('.wgsl') && !isSolution(file));
  const editable = kernels.length ? kernels : ['main.ts'];
  const id = newId();
  const onGpu = useRun.getState().description?.variants.filter(({ device }) => device === 'gpu');
  const variant = variants?.findLast((chosen) => onGpu?.some((each) => each.name === chosen));
  const made = { [README]: `# ${name}\n\nSay here what the students are to do.\n`, ...withSolutions(files, editable) };
  changeAssignment({ id, editable, variant, cases: [newCase([])] }, { ...made, [ASSIGNMENT_FILE]: '{ "cases": [] }' });
  // Students should not get a title that ends in "(copy)".
  editProject({ name });
  useCheck.setState({ pane: 'Setup' });
  openTab(editable[0]);
}

export function restoreCase(index: number, removed: Case): void {
  changeAssignment({ cases: readAssignment(currentFiles()).cases.toSpliced(index, 0, removed) });
}
