/** The messages between the judge and its helpers. Loops themselves go by `Signals`. */
import type { Problem } from '../../report/report';
import type { LogLine } from '../../report/request';

export type Letter =
  /** Both are answered, and leave the helper waiting for a message. */
  | { type: 'load'; files: Record<string, string>; buffer: SharedArrayBuffer; helper: number }
  | { type: 'rest' }
  /** Adds an exported function, by its name, or data to the list that loops refer to. Leaves it waiting for loops. */
  | { type: 'add'; number: number; item: string | object; letters: number; logging: boolean };

export type Answer = { line: LogLine } | { line?: undefined; problem?: Problem };

/** Another worker, as the port that it answers on. */
export type Thread = MessagePort & { terminate(): void };
