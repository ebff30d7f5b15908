/** One editor over all the files of one project. */

import { LIBRARY_FILES } from '../wgsl/library';
import { diagnoseGpuFunctions, type Proofread } from './gpu-functions';
import { Gutter } from './gutter';
import { type Files, lineRange, Models } from './models';
import { editor, type IDisposable, type IPosition, MarkerSeverity, Range } from './monaco';
import { provideNavigation } from './navigation-providers';
import { ProjectTypes } from './typescript';
import { type Compile, diagnoseShader } from './wgsl-diagnostics';
import { provideWgsl } from './wgsl-providers';

const DIAGNOSE_DELAY_MS = 60;
const DECLARE_DELAY_MS = 400;
const FONT = '"JetBrains Mono Variable"';

const ACTIONS = { outline: 'editor.action.quickOutline', format: 'editor.action.formatDocument' };

export type Command = keyof typeof ACTIONS;

export interface EditorHost {
  compile: Compile;
  proofread: Proofread;
  onEdit(name: string, text: string): void;
  /** Go to Definition leads to another file. */
  onNavigate(place: { file: string; line?: number }): void;
}

export interface Mark {
  file?: string;
  line?: number;
  message: string;
}

export class ProjectEditor {
  readonly gutter: Gutter;
  private readonly view: editor.IStandaloneCodeEditor;
  private readonly models: Models;
  private readonly types: ProjectTypes;
  private readonly providers: IDisposable[];
  private readonly opener: IDisposable;
  private readonly viewStates = new Map<string, editor.ICodeEditorViewState | null>();
  private files: Files = {};
  private active = '';
  /** Where Go to Definition leads. The host passes on only the line. */
  private arrival?: IPosition;
  private timers: number[] = [];

  constructor(
    element: HTMLElement,
    private readonly host: EditorHost,
  ) {
    this.models = new Models((name, text) => {
      this.markFile(name, []);
      host.onEdit(name, text);
    });
    this.types = new ProjectTypes(this.models.uriOf);
    this.providers = [...provideWgsl(this.models), ...provideNavigation(this.models)];
    this.view = editor.create(element, {
      model: null,
      automaticLayout: true,
      fontFamily: `${FONT}, monospace`,
      fontSize: 13,
      lineHeight: 20,
      lineNumbersMinChars: 3,
      lineDecorationsWidth: 4,
      padding: { top: 10, bottom: 10 },
      minimap: { enabled: false },
      stickyScroll: { enabled: false },
      dropIntoEditor: { enabled: false },
      scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
      // Faded text is hard to read on a projector.
      showUnused: false,
      renderFinalNewline: 'on',
      unicodeHighlight: { allowedCharacters: { '×': true, '–': true, '−': true } },
      scrollBeyondLastLine: false,
      overviewRulerBorder: false,
      fixedOverflowWidgets: true,
      wordWrap: 'on',
      wrappingIndent: 'indent',
      wordWrapBreakAfterCharacters: ' \t',
      wordWrapBreakBeforeCharacters: '',
    });
    this.gutter = new Gutter(this.view);
    this.opener = editor.registerEditorOpener({
      openCodeEditor: (_, uri, place) => {
        const file = this.models.nameOf(uri);
        this.arrival = place && ('lineNumber' in place ? place : Range.getStartPosition(place));
        if (file) host.onNavigate({ file, line: this.arrival?.lineNumber });
        return file !== undefined;
      },
    });
    void document.fonts.load(`13px ${FONT}`).then(editor.remeasureFonts);
  }

  show(files: Files, active: string, readOnly: Files, locked: boolean): void {
    const first = this.active === '';
    this.files = files;
    this.models.sync(files, { ...LIBRARY_FILES, ...readOnly });
    const why = locked ? 'The assignment locks this file' : 'This file is not part of the project';
    this.view.updateOptions({
      readOnly: locked || !Object.hasOwn(files, active),
      readOnlyMessage: { value: `${why}, so it can only be read.` },
    });
    const model = this.models.byName.get(active) ?? null;
    if (model !== this.view.getModel()) {
      this.viewStates.set(this.active, this.view.saveViewState());
      this.view.setModel(model);
      this.view.restoreViewState(this.viewStates.get(active) ?? null);
      this.view.updateOptions({ ariaLabel: `${active}. Control+M lets Tab leave the editor.` });
    }
    this.active = active;
    if (first) this.types.update(files);

    this.timers.forEach(clearTimeout);
    this.timers = [
      window.setTimeout(() => this.diagnose(), DIAGNOSE_DELAY_MS),
      window.setTimeout(() => this.types.update(files), DECLARE_DELAY_MS),
    ];
  }

  /** Marks the problems of a run. An edit clears those of its file. */
  mark(marks: Mark[]): void {
    for (const name of this.models.byName.keys()) this.markFile(name, marks);
  }

  goTo(line: number): void {
    const model = this.view.getModel();
    if (!model) return;
    const { startLineNumber, startColumn } = lineRange(model, line);
    this.view.layout();
    const column = this.arrival?.lineNumber === line ? this.arrival.column : startColumn;
    this.arrival = undefined;
    this.view.setPosition({ lineNumber: startLineNumber, column });
    this.view.revealLineInCenterIfOutsideViewport(startLineNumber);
    this.view.focus();
  }

  perform(command: Command): void {
    this.view.focus();
    this.view.trigger('toolbar', ACTIONS[command], undefined);
  }

  dispose(): void {
    this.timers.forEach(clearTimeout);
    this.opener.dispose();
    for (const provider of this.providers) provider.dispose();
    this.view.dispose();
    this.mark([]);
    this.models.sync({});
    this.types.update({});
  }

  private markFile(name: string, marks: Mark[]): void {
    const model = this.models.byName.get(name);
    if (!model) return;
    const markers = marks.flatMap(({ file, line, message }) =>
      file === name && line ? [{ ...lineRange(model, line), message, severity: MarkerSeverity.Error }] : [],
    );
    editor.setModelMarkers(model, 'run', markers);
  }

  private diagnose(): void {
    const model = this.view.getModel();
    if (model?.getLanguageId() === 'wgsl' && Object.hasOwn(this.files, this.active))
      void diagnoseShader(model, this.files, this.active, this.host.compile);
    if (model?.getLanguageId() === 'typescript') void diagnoseGpuFunctions(model, this.host.proofread);
  }
}
