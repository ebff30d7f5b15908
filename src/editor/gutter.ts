/** The editor's margin: breakpoints, the statement that the debugger is at, and notes on lines. */
import './gutter.css';
import { lineRange } from './models';
import { editor, KeyCode, Range } from './monaco';

export interface GutterNote {
  line: number;
  tone: 'good' | 'poor';
  /** Shown on hover: a title, and then code with what is said of it. */
  title: string;
  remarks: { code: string; text: string }[];
}

/** What the margin of the shown file holds. */
export interface GutterMarks {
  /** Absent where the file can have none. */
  breakpoints?: number[];
  /** Those of them that lead to no statement. */
  idle?: number[];
  current?: { line: number; text: string; tone: 'paused' | 'caller' | 'fault' };
  notes?: GutterNote[];
  /** Also called when an edit moves them. */
  onBreakpoints(lines: number[]): void;
}

const { GUTTER_GLYPH_MARGIN } = editor.MouseTargetType;
const stickiness = editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges;

/** Inside backticks nothing is read as Markdown. */
const asCode = (text: string) => `\`${text.replace(/[`\s]+/g, ' ')}\``;

export class Gutter {
  #marks?: GutterMarks;
  /** The length of the text when the breakpoints were drawn, and which of them were on blank lines. */
  #drawn = { length: 0, blank: [] as boolean[] };
  readonly #breakpoints: editor.IEditorDecorationsCollection;
  readonly #others: editor.IEditorDecorationsCollection;
  readonly #offer: editor.IEditorDecorationsCollection;

  constructor(private readonly view: editor.IStandaloneCodeEditor) {
    this.#breakpoints = view.createDecorationsCollection();
    this.#others = view.createDecorationsCollection();
    this.#offer = view.createDecorationsCollection();
    view.updateOptions({ glyphMargin: true });
    const lineOf = ({ target }: editor.IEditorMouseEvent) =>
      target.type === GUTTER_GLYPH_MARGIN && !target.detail.isAfterLines ? target.position.lineNumber : undefined;
    view.onMouseDown((event) => event.event.leftButton && this.#toggle(lineOf(event)));
    view.onMouseMove((event) => this.#offerAt(lineOf(event)));
    view.onMouseLeave(() => this.#offerAt(undefined));
    view.onDidChangeModelContent((event) => this.#followEdit(event));
    view.addAction({
      id: 'toggle-breakpoint',
      label: 'Toggle Breakpoint',
      keybindings: [KeyCode.F9],
      run: () => this.#toggle(view.getPosition()?.lineNumber),
    });
  }

  show(marks: GutterMarks): void {
    const hasMoved = JSON.stringify(marks.current) !== JSON.stringify(this.#marks?.current);
    this.#marks = marks;
    const model = this.view.getModel();
    if (!model) return;
    const { current, notes = [] } = marks;
    this.#drawBreakpoints(model, marks.breakpoints ?? []);
    this.#others.set([...notes.map(noteOn), ...(current ? highlight(model, current) : [])]);
    if (current && hasMoved) this.view.revealLineInCenterIfOutsideViewport(current.line);
  }

  #drawBreakpoints(model: editor.ITextModel, lines: number[]): void {
    const ranges = lines.map((line) => lineRange(model, line));
    this.#drawn = { length: model.getValueLength(), blank: ranges.map(Range.isEmpty) };
    this.#breakpoints.set(
      ranges.map((range) => {
        const isIdle = this.#marks?.idle?.includes(range.startLineNumber);
        const glyphMarginClassName = isIdle ? 'gutter-idle-breakpoint' : 'gutter-breakpoint';
        const glyphMarginHoverMessage = isIdle ? { value: 'This kernel has no statement here.' } : null;
        return { range, options: { glyphMarginClassName, glyphMarginHoverMessage, stickiness } };
      }),
    );
  }

  #toggle(line?: number): void {
    const lines = this.#marks?.breakpoints;
    if (line && lines)
      this.#marks?.onBreakpoints(lines.includes(line) ? lines.filter((at) => at !== line) : [...lines, line]);
  }

  #offerAt(line?: number): void {
    const options = { glyphMarginClassName: 'gutter-offer' };
    this.#offer.set(line && this.#marks?.breakpoints ? [{ range: new Range(line, 1, line, 1), options }] : []);
  }

  /** A breakpoint moves and goes with its line. Where all of the text is replaced, it keeps its number. */
  #followEdit({ changes }: editor.IModelContentChangedEvent): void {
    const model = this.view.getModel();
    const before = this.#marks?.breakpoints;
    if (!model || !before?.length) return;
    const isReplaced = changes.some(({ rangeLength }) => rangeLength === this.#drawn.length);
    const moved = this.#breakpoints
      .getRanges()
      .flatMap((range, i) => (range.isEmpty() && !this.#drawn.blank[i] ? [] : range.startLineNumber));
    const lines = [...new Set(isReplaced ? before.filter((line) => line <= model.getLineCount()) : moved)];
    this.#drawBreakpoints(model, lines);
    if (`${lines}` !== `${before}`) this.#marks?.onBreakpoints(lines);
  }
}

function noteOn({ line, tone, title, remarks }: GutterNote): editor.IModelDeltaDecoration {
  const glyphMarginHoverMessage = [`**${title}**`, ...remarks.map(({ code, text }) => `${asCode(code)} ${text}`)].map(
    (value) => ({ value }),
  );
  return {
    range: new Range(line, 1, line, 1),
    options: { glyphMarginClassName: `gutter-${tone}`, glyphMarginHoverMessage },
  };
}

/** The line, and in it the statement where that is only a part. */
function highlight(model: editor.ITextModel, { line, text, tone }: NonNullable<GutterMarks['current']>) {
  const range = lineRange(model, line);
  const options = { isWholeLine: true, className: `line-${tone}`, glyphMarginClassName: `gutter-${tone}` };
  const column = 1 + model.getLineContent(range.startLineNumber).indexOf(text);
  const part = { ...range, startColumn: column, endColumn: column + text.length };
  return [{ range, options }, ...(column ? [{ range: part, options: { className: `statement-${tone}` } }] : [])];
}
