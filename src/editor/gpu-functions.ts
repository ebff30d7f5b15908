/** Underlines the syntax that a `'use gpu'` function cannot have and, where there is none, its type errors. */
import { lineRange } from './models';
import { editor, MarkerSeverity, Range } from './monaco';

export type Proofread = (file: string, text: string) => Promise<{ message: string; line: number }[]>;

async function mistakesIn(model: editor.ITextModel, proofread: Proofread) {
  const text = model.getValue();
  if (!text.includes('use gpu')) return [];
  // biome-ignore lint/style/noRestrictedImports: this part of the toolkit only reads text
  const { examineFile } = await import('../toolkit/typescript/source/mistakes');
  const { mistakes } = examineFile(text);
  if (!mistakes.length)
    return (await proofread(model.uri.path, text)).map(({ message, line }) => ({ message, ...lineRange(model, line) }));
  return mistakes.map(({ message, start, end }) => ({
    message,
    ...Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
  }));
}

export async function diagnoseGpuFunctions(model: editor.ITextModel, proofread: Proofread): Promise<void> {
  const version = model.getVersionId();
  // TypeScript itself marks a file that does not parse.
  const mistakes = await mistakesIn(model, proofread).catch(() => []);
  if (model.isDisposed() || model.getVersionId() !== version) return;
  const markers = mistakes.map((mistake) => ({ ...mistake, severity: MarkerSeverity.Error }));
  editor.setModelMarkers(model, 'use gpu', markers);
}
