/** Underlines in a shader what the browser's own compiler says of it. */

import { documentOf } from '../wgsl/language/document';
import { explained } from '../wgsl/language/explain';
import { linkedWith, moduleMentions, withLibrary } from '../wgsl/language/names';
import { lineAt } from '../wgsl/parse';
import { printsOf } from '../wgsl/print/calls';
import { checkableCode } from '../wgsl/print/plain';
import { loadShader } from '../wgsl/shader';
import { type Files, lineRange, type Models } from './models';
import { editor, MarkerSeverity } from './monaco';

export type Compile = (code: string) => Promise<readonly GPUCompilationMessage[]>;

const SEVERITY = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, info: MarkerSeverity.Info };

interface Finding {
  type: GPUCompilationMessageType;
  message: string;
  file?: string;
  line?: number;
  /** The compiled line, and the place in it. */
  span?: { text: string; column: number; length: number };
}

async function examine(files: Files, name: string, compile: Compile): Promise<Finding[]> {
  let shader: ReturnType<typeof loadShader>;
  try {
    shader = loadShader(files, name);
  } catch (error) {
    const { message, file, line } = error as Error & Pick<Finding, 'file' | 'line'>;
    return [{ type: 'error', message, file, line }];
  }
  const { code, module } = shader;
  const misprints = printsOf(module).mistakes.map(({ start, end, message }) => ({
    type: 'error' as const,
    message,
    lineNum: lineAt(code, start),
    linePos: start - code.lastIndexOf('\n', start),
    length: end - start,
  }));
  const messages = misprints.length ? misprints : await compile(checkableCode(module));
  const lines = messages.length ? shader.code.split(/\r?\n/) : [];
  const notes = messages
    .filter(({ type }) => type === 'info')
    .map(({ message, lineNum, linePos }) => {
      const { file, line } = shader.locate(lineNum, linePos);
      return `\n${file}:${line}: ${message}`;
    })
    .join('');
  return messages.map(({ type, message, lineNum, linePos, length }) => ({
    type,
    message: type === 'error' && !misprints.length ? explained(message, lines[lineNum - 1], notes) : message,
    ...shader.locate(lineNum, linePos),
    span: { text: lines[lineNum - 1], column: linePos, length },
  }));
}

function toMarker(model: editor.ITextModel, { type, message, line = 1, span }: Finding): editor.IMarkerData {
  const marker = { ...lineRange(model, line), severity: SEVERITY[type], message };
  if (span?.text === undefined) return marker;
  const written = model.getLineContent(marker.startLineNumber);
  const length = Math.max(1, span.length);
  // Linking lays lines out anew and may rename what they mention, so the words at fault are looked for.
  const words = span.text.slice(span.column - 1, span.column - 1 + length);
  const found = written.indexOf(words) === written.lastIndexOf(words) ? written.indexOf(words) + 1 : 0;
  const column = span.text === written ? span.column : found;
  return column ? { ...marker, startColumn: column, endColumn: column + length } : marker;
}

/** The line on which `name` first mentions a file that is, or imports, `target`. */
function importLine(files: Files, name: string, target: string): number {
  const mention = moduleMentions(files, documentOf(files, name)).find(({ module }) =>
    linkedWith(files, module.file).some(({ file }) => file === target),
  );
  return lineAt(files[name], mention?.path.at(-1)?.start ?? 0);
}

/** A fault in an imported file is marked there, and on the import that leads to it. */
export async function diagnoseShader(models: Models, files: Files, name: string, compile: Compile) {
  const model = models.byName.get(name) as editor.ITextModel;
  const version = model.getVersionId();
  // A device that is lost meanwhile has nothing to say.
  const findings = await examine(files, name, compile).catch(() => []);
  if (model.isDisposed() || model.getVersionId() !== version) return;
  const known = withLibrary(files);
  const markers = findings.flatMap((finding) => {
    const { type, message, file = name, line } = finding;
    if (file === name) return toMarker(model, finding);
    if (type === 'info') return [];
    return toMarker(model, { type, message: `${file}:${line}: ${message}`, line: importLine(known, name, file) });
  });
  editor.setModelMarkers(model, 'wgsl', markers);
  // What a file shows by itself needs no second mark from its importer.
  if (findings.length) editor.setModelMarkers(model, 'importer', []);
  for (const [file, other] of models.byName) {
    if (file === name) continue;
    const theirs = findings.filter((finding) => finding.file === file).map((finding) => toMarker(other, finding));
    editor.setModelMarkers(other, 'importer', theirs);
  }
}
