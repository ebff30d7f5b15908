/** Underlines in a shader what the browser's own compiler says of it. */
import { explained } from '../wgsl/language/explain';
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
  const notes = messages.map(({ type, message }) => (type === 'info' ? `\n${message}` : '')).join('');
  return messages.map(({ type, message, lineNum, linePos, length }) => ({
    type,
    message: type === 'error' && !misprints.length ? explained(message, lines[lineNum - 1], notes) : message,
    ...shader.locate(lineNum),
    span: { text: lines[lineNum - 1], column: linePos, length },
  }));
}

function toMarker(model: editor.ITextModel, name: string, finding: Finding): editor.IMarkerData {
  const { type, message, file = name, line = 1, span } = finding;
  const severity = SEVERITY[type];
  if (file !== name) return { ...lineRange(model, 1), severity, message: `${file}:${line}: ${message}` };
  const range = lineRange(model, line);
  // Linking may rename what a line mentions, and its columns then no longer hold.
  if (span?.text !== model.getLineContent(range.startLineNumber)) return { ...range, severity, message };
  return { ...range, severity, message, startColumn: span.column, endColumn: span.column + Math.max(1, span.length) };
}

export async function diagnoseShader(model: editor.ITextModel, files: Files, name: string, compile: Compile) {
  const version = model.getVersionId();
  // A device that is lost meanwhile has nothing to say.
  const findings = await examine(files, name, compile).catch(() => []);
  if (model.isDisposed() || model.getVersionId() !== version) return;
  const markers = findings.map((finding) => toMarker(model, name, finding));
  editor.setModelMarkers(model, 'wgsl', markers);
}
