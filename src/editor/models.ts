/** One Monaco model for each file, so that undo, markers and the cursor never cross from one to another. */
import { withLibrary } from '../wgsl/language/names';
import type { Span } from '../wgsl/language/tokens';
import { editor, type Position, Range, Uri } from './monaco';

export type Files = Record<string, string>;

const LANGUAGES: Record<string, string> = { ts: 'typescript', wgsl: 'wgsl', md: 'markdown' };

let projects = 0;

export class Models {
  readonly byName = new Map<string, editor.ITextModel>();
  /** TypeScript caches by path and version, and would take a new project's main.ts for the last one's. */
  private readonly folder = `/project-${++projects}`;
  readonly uriOf = (name: string) => Uri.file(`${this.folder}/${name}`);
  /** For each file, the text last given to `sync`, and those typed since, which may yet come back. */
  private readonly known = new Map<string, string[]>();
  private following = false;
  /** The project's files, which can be changed. */
  private own: string[] = [];

  constructor(private readonly onEdit: (name: string, text: string) => void) {}

  /** Follows files being added, removed, and changed from outside the editor. */
  sync(own: Files, readOnly: Files = {}): void {
    const files = { ...readOnly, ...own };
    this.own = Object.keys(own);
    for (const [name, model] of this.byName) {
      if (name in files) continue;
      this.discard(model);
      this.byName.delete(name);
      this.known.delete(name);
    }
    for (const [name, text] of Object.entries(files)) {
      const model = this.byName.get(name);
      const known = this.known.get(name) ?? [];
      const index = model ? known.lastIndexOf(text) : -1;
      this.known.set(name, index < 0 ? [text] : known.slice(index));
      if (!model) this.create(name, text);
      else if (index < 0) this.follow(model, text);
    }
  }

  nameOf(uri: Uri): string | undefined {
    return [...this.byName].find(([, model]) => model.uri.path === uri.path)?.[0];
  }

  /** The arguments of a question to `src/wgsl/language`: the files as they are typed, the one in view, and an offset. */
  question(model: editor.ITextModel, position?: Position) {
    const file = this.nameOf(model.uri) ?? '';
    const asked = [...this.byName].filter(([name]) => name === file || this.own.includes(name));
    const files = withLibrary(Object.fromEntries(asked.map(([name, each]) => [name, each.getValue()])));
    return [files, file, position ? model.getOffsetAt(position) : 0] as const;
  }

  /** As one step that can be undone. */
  private follow(model: editor.ITextModel, text: string): void {
    this.following = true;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    model.pushStackElement();
    this.following = false;
  }

  /** Monaco keeps the undo stack of a disposed model, in case it comes back. Setting the text clears it. */
  private discard(model: editor.ITextModel): void {
    this.following = true;
    model.setValue('');
    this.following = false;
    model.dispose();
  }

  private create(name: string, text: string): void {
    const model = editor.createModel(text, LANGUAGES[name.split('.').at(-1) ?? ''], this.uriOf(name));
    model.updateOptions({
      tabSize: 2,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    model.onDidChangeContent(() => {
      if (this.following) return;
      const typed = model.getValue();
      this.known.get(name)?.push(typed);
      this.onEdit(name, typed);
    });
    this.byName.set(name, model);
  }
}

export const rangeOf = (model: editor.ITextModel, { start, end }: Span) =>
  Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

/** The text of a line without its indentation, for a message that names no column. */
export function lineRange(model: editor.ITextModel, wanted: number) {
  const line = Math.min(Math.max(1, wanted), model.getLineCount());
  return {
    startLineNumber: line,
    endLineNumber: line,
    startColumn: model.getLineFirstNonWhitespaceColumn(line) || 1,
    endColumn: model.getLineMaxColumn(line),
  };
}
