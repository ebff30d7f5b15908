/** The values of an axis, from what is typed: `1,2,5`, `1..1e6`, `0..1:+0.25`, `2^10..2^20:x4` or `1..1e6:log7`. */
import type { ParamSpec, ParamValue } from '../params';
import type { Axis, Scale } from './sweep';

export const MOST_POINTS = 1000;
const DEFAULT_COUNT = 8;

const FORMS = 'Write a list such as 1,2,5, or a range such as 1..1000, 0..1:+0.25, 32..1024:x2 or 1..1e6:log7.';

function numberFrom(text: string): number {
  const [base, exponent = '1', ...more] = text.replace(/[_\s]/g, '').replaceAll('−', '-').split('^');
  if (/^0\d\d$/.test(base)) throw new Error('Commas separate values. Write large numbers as 1000000, 1e6 or 2^20.');
  const size = Math.abs(Number(base)) ** Number(exponent);
  if (!base || !exponent || more.length || !Number.isFinite(size) || /\d\s+(?!\d{3}\b)\d/.test(text)) {
    throw new Error(`"${text.trim()}" is not a number. ${FORMS}`);
  }
  return base.startsWith('-') ? -size : size;
}

function limitPoints(count: number): void {
  if (!(count <= MOST_POINTS)) throw new Error(`That is more than the ${MOST_POINTS} points that a sweep may have.`);
}

function sequence(count: number, valueAt: (index: number) => number): number[] {
  limitPoints(count);
  return Array.from({ length: count }, (_, index) => Number(valueAt(index).toPrecision(15)));
}

/** `count` values from end to end, those between them rounded as a person would. */
export function spaced(from: number, to: number, count: number, scale: Scale, spec: ParamSpec): number[] {
  const grain = spec.step ?? (spec.kind === 'int' ? 1 : 0);
  const origin = spec.min ?? 0;
  const values = sequence(count, (index) => {
    const share = index / (count - 1);
    const exact = scale === 'log' ? from * (to / from) ** share : from + (to - from) * share;
    const gap = (scale === 'log' ? exact * Math.log(to / from) : to - from) / (count - 1);
    const unit = 10 ** Math.floor(Math.log10(gap / 10));
    const isRound = [Math.round(exact), Number(exact.toPrecision(4))].some(
      (round) => Math.abs(round / exact - 1) < 1e-13,
    );
    const short = isRound || !unit ? Number(exact.toPrecision(13)) : Math.round(exact / unit) * unit;
    return grain ? origin + Math.round((short - origin) / grain) * grain : short;
  });
  return [from, ...values.slice(1, -1).map((value) => Math.min(to, Math.max(from, value))), to];
}

function rangeFrom(text: string, spec: ParamSpec, usual?: Scale): { values: number[]; scale: Scale } {
  const [, first, last, spacing = ''] = /^([^:]*[^:.])\.\.([^:.][^:]*)(?::\s*(.*))?$/.exec(text) ?? [];
  if (!first) throw new Error(`"${text}" is not a range. ${FORMS}`);
  const [from, to] = [numberFrom(first), numberFrom(last)].sort((a, b) => a - b);
  const [, kind = '', amount] = /^(lin(?:ear)?|log|[+x×*])\s*(.*)$/.exec(spacing) ?? [];
  if (spacing && !kind) throw new Error(`After the colon, write +STEP, xFACTOR, linCOUNT or logCOUNT.`);
  const own = usual ?? (from > 0 ? spec.scale : undefined) ?? 'linear';
  const scale = kind ? (/^(lin|\+)/.test(kind) ? 'linear' : 'log') : own;
  if (scale === 'log' && from <= 0) throw new Error('A logarithmic range must start above 0.');
  if (!Number.isFinite(scale === 'log' ? to / from : to - from)) throw new Error(`"${text}" is too wide a range.`);

  if (kind.length !== 1) {
    const count = amount ? numberFrom(amount) : DEFAULT_COUNT;
    if (!Number.isInteger(count) || count < 2) throw new Error('A range needs a whole number of points, from 2 up.');
    return { values: spaced(from, to, count, scale, spec), scale };
  }
  const step = numberFrom(amount);
  if (step <= (kind === '+' ? 0 : 1)) throw new Error('A step must be above 0, and a factor above 1.');
  const steps = kind === '+' ? (to - from) / step : Math.log(to / from) / Math.log(step);
  const tidy = (sum: number) => Number(sum.toFixed(Math.min(100, Math.max(0, 9 - Math.floor(Math.log10(step))))));
  const whole = (product: number) => (spec.kind === 'int' ? Math.round(product) : product);
  const valueAt = (index: number) => (kind === '+' ? tidy(from + index * step) : whole(from * step ** index));
  return { values: sequence(Math.floor(steps + 1e-9) + 1, valueAt), scale };
}

export const isNumeric = ({ kind }: ParamSpec) => kind === 'int' || kind === 'float';

/**
 * Throws with a message for the user. The values are not yet held to the parameter's range.
 * `scale` is for the axis, and for a range that does not say how it is spaced.
 */
export function axisFrom(name: string, text: string, spec: ParamSpec, scale?: Scale): Axis {
  const items = text.split(',').flatMap((item) => item.trim() || []);
  if (!items.length) throw new Error(`${name} needs values. ${FORMS}`);
  limitPoints(items.length);
  if (spec.kind === 'int' && /(^|[^\d.])\d{1,3}\.\d{3}(?![\de])/i.test(text))
    throw new Error('Write whole numbers without points.');
  if (!isNumeric(spec)) return axisOf(name, items, spec);
  const parts = items.map((item) =>
    item.includes('..') ? rangeFrom(item, spec, scale) : { values: [numberFrom(item)], scale: undefined },
  );
  return axisOf(
    name,
    parts.flatMap(({ values }) => values),
    spec,
    scale ?? parts.find((part) => part.scale)?.scale,
  );
}

/** Numbers are sorted. Without a `scale`, those that spread widely get a logarithmic one. */
export function axisOf(name: string, given: ParamValue[], { unit, role }: ParamSpec, scale?: Scale): Axis {
  const values = [...new Set(given)];
  if (!values.every((value) => typeof value === 'number')) return { name, role, values };
  values.sort((a, b) => a - b);
  const [least, middle, most] = [0, 0.5, 1].map((share) => values[Math.floor(share * (values.length - 1))]);
  const spreads = most >= 8 * least && middle < (least + most) / 3;
  return { name, role, values, unit, scale: least > 0 ? (scale ?? (spreads ? 'log' : 'linear')) : 'linear' };
}

/** Values worth a first look. A size goes no higher than it is set, since that is known to be bearable. */
export function suggestedValues(spec: ParamSpec, current: ParamValue): string {
  if (spec.kind === 'bool') return 'false,true';
  if (typeof current !== 'number' || spec.choices) return String(spec.choices ?? current);
  if (spec.countsThreads) return `1..${Math.max(2, current)}:x2`;
  const least = spec.min ?? Math.min(current, spec.kind === 'int' ? 1 : 0);
  const from = spec.scale === 'log' && spec.role === 'input' ? Math.max(least, current / 1000) : least;
  const bearable = spec.role === 'input' && current > from ? current : undefined;
  const to = bearable ?? Math.min(spec.max ?? Infinity, 16 * Math.max(1, Math.abs(current)));
  return `${spec.kind === 'int' ? Math.ceil(from) : Number(from.toPrecision(12))}..${to}`;
}
