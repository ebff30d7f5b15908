/** Finds mistakes while the user types, in a sandbox of its own, so that it and a run never wait for each other. */
import { Sandbox } from '../../src/sandbox/client';

const PATIENCE_MS = 20_000;

const sandbox = new Sandbox(() => {});

/** Text that the compiler cannot get through has no mistakes to show. */
export async function proofread(file: string, text: string) {
  const timer = setTimeout(() => sandbox.reset(), PATIENCE_MS);
  const { value = [] } = await sandbox.proofread(file, text);
  clearTimeout(timer);
  return value;
}

/** What the simulator says of `code`, in the form of a browser's compiler. It knows lines, and no columns. */
export async function compileOnSimulator(code: string): Promise<GPUCompilationMessage[]> {
  const lines = code.split(/\r?\n/);
  return (await proofread('shader.wgsl', code)).map(({ message, line }) => {
    const text = lines[line - 1] ?? '';
    const place = { lineNum: line, linePos: Math.max(0, text.search(/\S/)) + 1, length: text.trim().length };
    // An explanation follows on further lines, and the editor adds its own.
    return { type: 'error', message: message.split('\n')[0], ...place } as GPUCompilationMessage;
  });
}
