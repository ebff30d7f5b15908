/** Underlines the syntax that a `'use gpu'` function cannot have. */
import { editor, MarkerSeverity } from './monaco';

async function mistakesIn(text: string) {
  if (!text.includes('use gpu')) return [];
  // biome-ignore lint/style/noRestrictedImports: this part of the toolkit only reads text
  const { examineFile } = await import('../toolkit/typescript/source/mistakes');
  return examineFile(text).mistakes;
}

export async function diagnoseGpuFunctions(model: editor.ITextModel): Promise<void> {
  const version = model.getVersionId();
  // TypeScript itself marks a file that does not parse.
  const mistakes = await mistakesIn(model.getValue()).catch(() => []);
  if (model.isDisposed() || model.getVersionId() !== version) return;
  const markers = mistakes.map(({ message, start, end }) => {
    const [from, to] = [model.getPositionAt(start), model.getPositionAt(end)];
    const range = {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
    return { ...range, message, severity: MarkerSeverity.Error };
  });
  editor.setModelMarkers(model, 'use gpu', markers);
}
