import { usage } from '../gpu/errors';
import type { Tolerance } from './compare-numbers';
import { refuseUnknown } from './params';

export interface CompareOptions extends Tolerance {
  /** For single fields of the output. */
  outputs?: Record<string, Tolerance | 'ignore'>;
}

const SETTINGS = ['relative', 'absolute', 'unordered', 'allowNaN'];

/** A misspelt option would leave a check looser than its author thinks. */
export function checkOptions({ outputs = {}, ...overall }: CompareOptions, expected: unknown): void {
  const fields = Object.keys((Array.isArray(expected) ? expected[0] : expected) ?? {});
  const unknownField = Object.keys(outputs).find((path) => fields.length && !fields.includes(path.split(/[.[]/)[0]));
  if (unknownField) throw refuseUnknown('output', unknownField, fields.slice(0, 20));
  for (const tolerance of [overall, ...Object.values(outputs).filter((own) => own !== 'ignore')]) {
    for (const [name, value] of Object.entries(tolerance)) {
      if (!SETTINGS.includes(name)) throw refuseUnknown('check option', name, [...SETTINGS, 'outputs']);
      if ((name === 'relative' || name === 'absolute') && value !== undefined && !(Number(value) >= 0)) {
        throw usage(`The tolerance \`${name}\` must be a number from 0 up, but is ${value}.`);
      }
    }
  }
}
