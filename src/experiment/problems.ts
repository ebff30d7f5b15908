import { Skip } from '../gpu/errors';
import type { Problem, ProblemKind, SourceLocation } from '../report/report';

/** What user code is called in stack traces. */
export const USER_CODE = 'kernelpad:///';

const KINDS = new Set([
  'compile',
  'binding',
  'out-of-bounds',
  'endless-loop',
  'assert',
  'race',
  'no-webgpu',
  'data',
  'limit',
  'usage',
  'device',
  'device-lost',
  'out-of-memory',
]);

const USER_FRAME = new RegExp(`${USER_CODE}(.+?):(\\d+):\\d+`);

export function userLocation(stack = ''): SourceLocation {
  const [, file, line] = USER_FRAME.exec(stack) ?? [];
  return file ? { file: decodeURI(file), line: Number(line) } : {};
}

/** An error on its way between workers. */
export class Failure extends Error {
  constructor(
    readonly problem: Problem,
    readonly skipped = false,
  ) {
    super(problem.message);
  }
}

export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown;
  if (!(thrown instanceof Error)) return new Failure({ kind: 'exception', message: `${String(thrown)} was thrown.` });
  const { kind, file, line, message, stack, name } = thrown as Error & Partial<Problem>;
  const where = typeof file === 'string' ? { file, line: Number(line) || undefined } : userLocation(stack);
  if (thrown instanceof Skip) return new Failure({ kind: 'usage', message, ...where }, true);
  if (KINDS.has(kind as string)) return new Failure({ kind: kind as ProblemKind, message, ...where });
  if (/allocation failed|out of memory|Invalid typed array length: \d{9}/i.test(message)) {
    return new Failure({ kind: 'out-of-memory', message: `Out of memory (${message}). Use a smaller size.`, ...where });
  }
  if (name === 'DataCloneError') {
    const advice =
      'Inputs and outputs pass between workers, so they can hold only numbers, text, arrays and plain objects.';
    return new Failure({ kind: 'usage', message: `${advice} ${message.slice(0, 300)}`, ...where });
  }
  return new Failure({ kind: 'exception', message: name === 'Error' ? message : `${name}: ${message}`, ...where });
}
