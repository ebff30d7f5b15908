/** Variables as the rows of a tree. Only what is shown is read, so a binding may be of any size. */
import type { Row } from '../../report/debugging';
import type { Layout } from '../../wgsl/layout';
import { shortestF32 } from '../../wgsl/print/format';
import { readerOf } from '../../wgsl/unpack';

interface List {
  readonly length: number;
  at(index: number): Value | undefined;
}

export type Value = number | boolean | List | { [member: string]: Value };

export interface Named {
  name: string;
  type?: string;
  value: Value;
}

/** A longer list unfolds into at most so many ranges. */
const FAN_OUT = 16;
const PREVIEW_CHARACTERS = 120;

/** A struct may have members of these names, but no function. */
const isList = (value: Value): value is List => typeof (value as List).at === 'function';

export function valueInMemory(layout: Layout, view: DataView, offset = 0): Value {
  if (layout.kind === 'scalar') return readerOf(layout)(view, offset) as number;
  if (layout.kind === 'struct')
    return Object.fromEntries(
      layout.members.map((member) => [member.name, valueInMemory(member.layout, view, offset + member.offset)]),
    );
  const { element, stride, count = Math.floor((view.byteLength - offset) / stride) } = layout;
  return { length: count, at: (index) => valueInMemory(element, view, offset + index * stride) };
}

export function preview(value: Value, room = PREVIEW_CHARACTERS): string {
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'number')
    return value && Number.isInteger(value) && Math.abs(value) < 2 ** 32 ? String(value) : shortestF32(value);
  const names = isList(value) ? undefined : Object.keys(value);
  const { length } = names ?? (value as List);
  let text = '';
  let shown = 0;
  for (; shown < length && text.length < room; shown++) {
    const part = preview(partOf(value, names?.[shown] ?? `${shown}`) as Value, room - text.length);
    text += `${shown ? ', ' : ''}${names ? `${names[shown]}: ` : ''}${part}`;
  }
  if (shown < length) text += shown ? ', …' : '…';
  return names ? `{${text}}` : `[${text}]`;
}

/** `step` is a member's name, an index, or a range such as `16…31`, which holds its elements from 0. */
function partOf(value: Value, step: string): Value | undefined {
  if (typeof value !== 'object') return undefined;
  if (!isList(value)) return Object.hasOwn(value, step) ? value[step] : undefined;
  const [first, last] = step.split('…').map(Number);
  if (!((last ?? first) < value.length)) return undefined;
  return last === undefined ? value.at(first) : { length: last - first + 1, at: (index) => value.at(first + index) };
}

export const valueAt = (value: Value | undefined, path: string[]) =>
  path.reduce((whole, step) => (whole === undefined ? undefined : partOf(whole, step)), value);

/** The steps into a value, and their names. `base` is the index of a range's first element. */
function stepsInto(value: Value, base: number): { step: string; name: string; base: number }[] {
  if (typeof value !== 'object') return [];
  if (!isList(value)) return Object.keys(value).map((name) => ({ step: name, name: `.${name}`, base: 0 }));
  let span = 1;
  while (span * FAN_OUT < value.length) span *= FAN_OUT;
  return Array.from({ length: Math.ceil(value.length / span) }, (_, i) => {
    if (span === 1) return { step: `${i}`, name: `[${base + i}]`, base: 0 };
    const [first, last] = [i * span, Math.min((i + 1) * span, value.length) - 1];
    return { step: `${first}…${last}`, name: `[${base + first}…${base + last}]`, base: base + first };
  });
}

export function rowsOf(scope: string, variables: Named[], open: string[], isOwn: boolean): Row[] {
  function rows(key: string, depth: number, { name, type, value }: Named, base = 0): Row[] {
    const row = { key, depth, name, type, text: preview(value), canOpen: typeof value === 'object', isOwn };
    const parts = open.includes(key) ? stepsInto(value, base) : [];
    const below = parts.flatMap(({ step, name, base }) =>
      rows(`${key} ${step}`, depth + 1, { name, value: partOf(value, step) as Value }, base),
    );
    return [row, ...below];
  }
  return variables.flatMap((variable) => rows(`${scope} ${variable.name}`, 0, variable));
}
