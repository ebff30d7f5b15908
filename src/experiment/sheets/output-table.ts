/** An output beside the reference, as the judge compared them. */
import { shortestF32 } from '../../wgsl/print/format';
import { type Compared, heldAgainst } from '../compare-numbers';
import type { Table } from './table';

/** What the check made of an output: it compared it with `compare`, in a way of its own, or not at all. */
export type Treatment = 'compared' | 'own check' | 'unchecked';

export function outputTable(compared: Compared, treatment: Treatment): Table {
  const { name, actual, shape, tolerance } = compared;
  const { got, wanted, rule, excessAt } = heldAgainst(compared);
  const isSingle = actual instanceof Float32Array;
  const notes = {
    compared: `Tolerance: ${rule}.${tolerance.unordered ? ' Both sides are sorted.' : ''}`,
    'own check': 'The check holds this to no tolerance, so a difference need not be an error.',
    unchecked: 'It was not compared with a reference.',
  };
  const kind = treatment === 'compared' ? 'mismatch' : 'different';
  return {
    name,
    type: actual.constructor.name === 'Array' ? 'numbers' : actual.constructor.name,
    shape,
    fields: 1,
    fieldName: () => '',
    value: (position) => got[position],
    show: (value) => (isSingle && Math.fround(value) === value ? shortestF32(value) : String(value)),
    other:
      treatment === 'unchecked'
        ? undefined
        : { kind, value: (position) => wanted[position], differs: (position) => excessAt(position) > 0 },
    note: notes[treatment],
  };
}
