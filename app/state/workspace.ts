/** The open project, and the edits that can be made to it. */
import { create } from 'zustand';
import { isAssignment, isConcealed, isLocked, isSolution, studentMark } from '../../src/assignment/names';
import { LIBRARY_FILES } from '../../src/editor/library';
import { isFileName, type Project, type Settings } from '../../src/project/project';
import type { ParamValue } from '../../src/report/params';
import type { SourceLocation } from '../../src/report/report';

export type Origin =
  | { kind: 'sample' | 'lesson' | 'saved'; id: string }
  | { kind: 'link' | 'file' }
  /** Of `kernelpad FOLDER`. Edits go there, and not to the browser's storage. */
  | { kind: 'folder'; written(): Promise<void> };

interface Workspace {
  project: Project;
  /** Absent until the first project has loaded. */
  origin?: Origin;
  /** Counts the projects opened, to tell late answers about an earlier one. */
  opening: number;
  /** It is the user's own work, and is saved. A sample or a link becomes so at the first edit. */
  owned: boolean;
  /** This TypeScript is a sample's, or the user has run it to its end. Other code is loaded only by Run. */
  vetted: boolean;
  /** The kernels that the last run wrote. They can be read, and are no part of the project. */
  generated: Project['files'];
  tabs: string[];
  active: string;
  /** A new object asks the editor to go there. */
  target?: { file: string; line: number };
}

export const MAIN = 'main.ts';
export const README = 'README.md';

export const useWorkspace = create<Workspace>(() => ({
  project: { name: '', files: {}, params: {}, data: [] },
  opening: 0,
  owned: false,
  vetted: false,
  generated: {},
  tabs: [],
  active: MAIN,
}));

const { getState, setState } = useWorkspace;

/** `main.ts` first, the README last. */
export function sortedNames(files: Project['files']): string[] {
  const rank = (name: string) => Number(name === README) - Number(name === MAIN);
  return Object.keys(files)
    .filter((name) => !isConcealed(files, name))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

export function showProject(project: Project, origin: Origin, vetted: boolean): void {
  const names = sortedNames(project.files);
  const kernels = names.filter((name) => name.endsWith('.wgsl') && !isSolution(name));
  const kernel = kernels.find((name) => name.includes('textbook')) ?? kernels[0];
  // An assignment's README is beside the code already.
  const text = isAssignment(project.files) ? undefined : README;
  const toEdit = Object.keys(studentMark(project.files)?.starter ?? {}).filter((name) => names.includes(name));
  const tabs = names.filter((name, index) => index === 0 || [kernel, text, ...toEdit].includes(name));
  const active = toEdit[0] ?? ((origin.kind === 'sample' && kernel) || (tabs[0] ?? MAIN));
  const owned = origin.kind === 'saved';
  const opening = getState().opening + 1;
  setState({ project, origin, opening, owned, vetted, generated: {}, tabs, active, target: undefined });
}

export function editProject(change: Partial<Project>): void {
  const { project, owned, origin } = getState();
  if (origin?.kind === 'folder') return void setState({ project: { ...project, ...change } });
  const name = owned || studentMark(project.files) ? project.name : `${project.name} (copy)`;
  setState({ project: { ...project, name, ...change }, owned: true });
}

/** Trying settings on a sample or a link makes no copy. */
export function changeSettings(change: Partial<Settings>): void {
  setState(({ project }) => ({ project: { ...project, ...change } }));
}

/** `undefined` goes back to the default. */
export function setParam(name: string, value: ParamValue | undefined): void {
  const { [name]: _, ...others } = getState().project.params;
  changeSettings({ params: value === undefined ? others : { ...others, [name]: value } });
}

export function settingsOf({ params, preset, seed, variants, repeats, loopBudget }: Project): Settings {
  return { params, preset, seed, variants, repeats, loopBudget };
}

/** Such as `n = 1000`, for each setting that has a value. */
export function describeSettings({ params, preset, seed, variants, repeats, loopBudget }: Settings): string[] {
  const others = { preset, seed, variants, repeats, 'loop budget': loopBudget };
  return [...Object.entries(params), ...Object.entries(others)].flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : `${name} = ${value}`,
  );
}

export function writeFile(name: string, text: string): void {
  if (isLocked(getState().project.files, name)) return;
  if (name.endsWith('.ts')) setState({ vetted: false });
  editProject({ files: { ...getState().project.files, [name]: text } });
}

type Tabs = Pick<Workspace, 'tabs' | 'active'>;

/** Closes the tabs of files that are gone. */
export function tabsAmong(files: Project['files'], { tabs, active }: Tabs): Tabs {
  const open = [...new Set([...tabs, active])].filter((name) => Object.hasOwn(files, name));
  const left = open.length ? open : sortedNames(files).slice(0, 1);
  return {
    tabs: left,
    active: left.includes(active) ? active : (left[Math.max(0, tabs.indexOf(active) - 1)] ?? left[0] ?? MAIN),
  };
}

export function replaceFiles(files: Project['files'], tabs: Tabs = getState()): void {
  const { project, vetted } = getState();
  const hasNewCode = Object.keys(files).some((name) => name.endsWith('.ts') && files[name] !== project.files[name]);
  setState({ vetted: vetted && !hasNewCode });
  editProject({ files });
  setState(tabsAmong(files, tabs));
}

/** Why a file, now named `present`, cannot be given this name, if it cannot. */
export function objectionToName(name: string, present?: string): string | undefined {
  if (studentMark(getState().project.files)) return 'An assignment takes no other files than its own.';
  if (!/[^/]\.(ts|wgsl|md)$/.test(name)) return 'End the name in .ts, .wgsl or .md.';
  if (/['"]/.test(name)) return 'Leave out the quotation marks, which an import cannot hold.';
  if (!isFileName(name)) return 'Use a name inside the project, such as lib/scan.wgsl.';
  const taken = Object.keys(getState().project.files).find(
    (other) => other !== present && other.toLowerCase() === name.toLowerCase(),
  );
  return taken && `There is already a file named ${taken}.`;
}

export function openTab(name: string): void {
  setState(({ tabs }) => ({ active: name, tabs: tabs.includes(name) ? tabs : [...tabs, name] }));
}

export function closeTab(name: string): void {
  const { tabs, active, project } = getState();
  const others = tabs.filter((tab) => tab !== name);
  const left = others.length ? others : sortedNames(project.files).slice(0, 1);
  setState({ tabs: left, active: active === name ? (left[Math.max(0, tabs.indexOf(name) - 1)] ?? MAIN) : active });
}

export function addGenerated(name: string, text: string): void {
  setState(({ generated }) => ({ generated: { ...generated, [name]: text } }));
}

/** All but those that are open. */
export function forgetGenerated(): void {
  const { generated, tabs } = getState();
  setState({ generated: Object.fromEntries(Object.entries(generated).filter(([name]) => tabs.includes(name))) });
}

export const canOpen = ({ project, generated }: Workspace, name: string) =>
  [project.files, generated, LIBRARY_FILES].some((files) => Object.hasOwn(files, name));

export function goTo({ file, line = 1 }: SourceLocation): void {
  if (!file || !canOpen(getState(), file)) return;
  openTab(file);
  setState({ target: { file, line } });
}
