/** Underlines in a shader what the browser's own compiler says of it. */

import { documentOf } from '../wgsl/language/document';
import { explained } from '../wgsl/language/explain';
import { dependsOn, moduleMentions, shadersOf, withLibrary } from '../wgsl/language/names';
import { lineAt } from '../wgsl/parse';
import { printsOf } from '../wgsl/print/calls';
import { checkableCode } from '../wgsl/print/plain';
import { loadShader } from '../wgsl/shader';
import { type Files, lineRange } from './models';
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
    dependsOn(files, module.file, target),
  );
  return lineAt(files[name], mention?.path.at(-1)?.start ?? 0);
}

/**
 * A fault in an imported file is marked on the import that leads to it. A file that is sound by itself is then compiled
 * with each of its importers, as some of its faults, such as a barrier reached by some invocations, show only so.
 */
export async function diagnoseShader(model: editor.ITextModel, files: Files, name: string, compile: Compile) {
  const version = model.getVersionId();
  const known = withLibrary(files);
  for (const root of withImporters(known, name)) {
    // A device that is lost meanwhile has nothing to say.
    const all = await examine(files, root, compile).catch(() => []);
    if (model.isDisposed() || model.getVersionId() !== version) return;
    const findings = all.flatMap((finding) => {
      const { type, message, file = root, line } = finding;
      if (file === name) return finding;
      if (root !== name || type === 'info') return [];
      return { type, message: `${file}:${line}: ${message}`, line: importLine(known, name, file) };
    });
    const isFaulty = findings.some(({ type }) => type === 'error');
    const markers = findings.map((finding) => toMarker(model, finding));
    if (root === name || isFaulty) editor.setModelMarkers(model, 'wgsl', markers);
    if (isFaulty) return;
  }
}

/** Lazily, so that the search does not delay a file's own diagnostics. */
function* withImporters(files: Files, name: string) {
  yield name;
  for (const other of shadersOf(files)) {
    if (other !== name && dependsOn(files, other, name)) yield other;
  }
}
