/** The page of `kernelpad FOLDER`: its edits go to the disk, and a file saved there is shown and run. */
import type { Project } from '../../src/project';
import { withData } from '../../src/project/export/folder';
import { changesBetween, mergeFolder, type Snapshot } from '../../src/project/export/folder-sync';
import { codeMark } from '../../src/project/shared';
import { downloadProject } from '../state/downloads';
import { dismiss, messageOf, notify } from '../state/notices';
import { lastRunCrashed, run } from '../state/run';
import { closeTab, type Origin, settingsOf, useWorkspace } from '../state/workspace';

const GONE = 'The command that served this folder has ended. Start it again, and open the address that it prints.';

class Follower {
  readonly origin: Origin = { kind: 'folder', written: () => this.#steps };
  /** The disk, as last seen or written. */
  #disk!: Snapshot;
  #base: Project['files'] = {};
  #baseData: Project['data'] = [];
  /** Where the content of each data file lies. */
  #paths = new Map<Uint8Array, string>();
  #steps = Promise.resolve();

  constructor(private readonly address: string) {}

  async load(): Promise<Project> {
    this.#disk = await (await this.#ask('snapshot')).json();
    this.#base = this.#disk.outline.files;
    const project = await this.#withData(this.#disk);
    this.#baseData = project.data;
    return project;
  }

  /** From when the project is shown until another is. */
  follow(): void {
    const listening = new AbortController();
    const unsubscribe = useWorkspace.subscribe((now, before) => {
      const [is, was] = [now.origin === this.origin, before.origin === this.origin];
      if (is && !was) this.#listen(listening.signal);
      else if (is && now.project !== before.project) this.#then(() => this.#write());
      else if (!is && now.origin !== before.origin) {
        unsubscribe();
        listening.abort();
      }
    });
  }

  get #isShown(): boolean {
    return useWorkspace.getState().origin === this.origin;
  }

  get #unwritten() {
    return this.#isShown ? changesBetween(this.#base, useWorkspace.getState().project.files) : [];
  }

  get #hasNewData(): boolean {
    return this.#isShown && useWorkspace.getState().project.data !== this.#baseData;
  }

  get #hasUnwritten(): boolean {
    return this.#hasNewData || this.#unwritten.length > 0;
  }

  #listen(signal: AbortSignal): void {
    const events = new EventSource(`${this.address}events`);
    events.onmessage = () => this.#then(() => this.#read());
    events.onerror = () => this.#then(() => this.#read());
    signal.addEventListener('abort', () => events.close());
    addEventListener('beforeunload', (event) => this.#hasUnwritten && event.preventDefault(), { signal });
  }

  /** One exchange at a time, so that `#base` is never in doubt. */
  #then(step: () => Promise<void>): void {
    this.#steps = this.#steps.then(step).catch((error) => {
      if (!this.#isShown) return;
      if (!this.#hasUnwritten) return notify('folder', messageOf(error));
      useWorkspace.setState({ origin: { kind: 'file' }, owned: true });
      const text = 'Your edit could not be written to the folder, so this is now a project saved in this browser.';
      notify('folder', `${text} ${messageOf(error)}`, 'error', { label: 'Download it', act: () => downloadProject() });
    });
  }

  async #write(): Promise<void> {
    for (let [change] = this.#unwritten; change; [change] = this.#unwritten) {
      if (await (await this.#ask('change', change)).json()) {
        const { [change.name]: _, ...others } = this.#base;
        this.#base = change.to === undefined ? others : { ...others, [change.name]: change.to };
      } else {
        await this.#read();
        if (this.#base[change.name] === change.from) throw new Error(`${change.name} clashes with a file there.`);
      }
    }
    if (this.#hasNewData) await this.#writeData();
  }

  async #writeData(): Promise<void> {
    const { data } = useWorkspace.getState().project;
    const paths = new Map<Uint8Array, string>();
    for (const { name, bytes } of data) {
      const send = () =>
        this.#post('keep-data', new Blob([bytes as BlobPart]), { 'File-Name': encodeURIComponent(name) });
      paths.set(bytes, this.#paths.get(bytes) ?? (await (await send()).text()));
    }
    await this.#ask(
      'list-data',
      data.map(({ bytes, ...file }) => ({ ...file, path: paths.get(bytes) })),
    );
    // What the page wrote itself is no reason to read the data back and run again.
    const { outline, dataStamp }: Snapshot = await (await this.#ask('snapshot')).json();
    this.#disk = { outline: { ...this.#disk.outline, data: outline.data }, dataStamp };
    [this.#baseData, this.#paths] = [data, paths];
  }

  async #read(): Promise<void> {
    const [last, disk]: Snapshot[] = [this.#disk, await (await this.#ask('snapshot')).json()];
    const differs = (part: (snapshot: Snapshot) => unknown) =>
      JSON.stringify(part(last)) !== JSON.stringify(part(disk));
    const settings = ({ outline }: Snapshot) => ({
      ...settingsOf({ ...outline, data: [] }),
      missingData: outline.missingData,
    });
    const change = {
      ...(differs(settings) && settings(disk)),
      ...(differs(({ outline, dataStamp }) => [outline.data, dataStamp]) && {
        data: (await this.#withData(disk)).data,
      }),
    };
    if (!this.#isShown) return;
    dismiss('folder');

    const { project, tabs } = useWorkspace.getState();
    const { files, conflicts } = mergeFolder(this.#base, disk.outline.files, project.files);
    this.#disk = disk;
    this.#base = disk.outline.files;
    this.#baseData = change.data ?? this.#baseData;
    const hasNewFiles = changesBetween(project.files, files).length > 0;
    if (!hasNewFiles && !Object.keys(change).length) return;
    useWorkspace.setState({ project: { ...project, ...change, ...(hasNewFiles && { files }) }, vetted: false });
    for (const tab of tabs) if (!(tab in files)) closeTab(tab);
    if (conflicts.length) {
      const kept = conflicts.map(
        ({ name, keptAs }) => `${name} changed both here and on the disk. This page's text is in ${keptAs}.`,
      );
      notify('saving', kept.join(' '), 'warn');
    }
    const canDiffer = Object.keys(change).length > 0 || codeMark(files) !== codeMark(project.files);
    if (canDiffer && !lastRunCrashed()) void run();
  }

  async #withData({ outline }: Snapshot): Promise<Project> {
    const read = async (path: string) => new Uint8Array(await (await this.#ask('data', path)).arrayBuffer());
    const project = await withData(outline, read);
    this.#paths = new Map(project.data.map(({ bytes }, index) => [bytes, outline.data[index].path]));
    return project;
  }

  #ask(what: string, body?: unknown): Promise<Response> {
    return this.#post(what, JSON.stringify(body));
  }

  async #post(what: string, body: BodyInit, headers?: HeadersInit): Promise<Response> {
    const response = await fetch(this.address + what, { method: 'POST', body, headers }).catch(() => undefined);
    if (response?.ok) return response;
    throw new Error(response?.status === 422 ? await response.text() : GONE);
  }
}

export async function openFolder(key: string) {
  const follower = new Follower(`/folder/${key}/`);
  const project = await follower.load();
  follower.follow();
  return { project, origin: follower.origin, vetted: false };
}
