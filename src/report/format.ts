/** Numbers as people read them: three significant digits and a unit. */

const threeDigits = new Intl.NumberFormat('en', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

function scaled(value: number, units: string[]): string {
  let rest = Number(value.toPrecision(3));
  let unit = 0;
  for (; rest >= 1000 && unit < units.length - 1; unit++) rest /= 1000;
  return `${threeDigits.format(rest)} ${units[unit]}`;
}

export const formatMs = (ms: number) => (ms > 0 ? scaled(ms * 1e6, ['ns', 'µs', 'ms', 's']) : '–');

export const formatBytes = (bytes: number) =>
  bytes < 1000 ? `${bytes} B` : scaled(bytes / 1000, ['kB', 'MB', 'GB', 'TB']);

/** Such as `2.90 TB/s`. */
export const formatRate = (perSecond: number, unit: 'B' | 'FLOP') =>
  scaled(
    perSecond,
    ['', 'k', 'M', 'G', 'T', 'P'].map((prefix) => `${prefix}${unit}/s`),
  );

export const formatRatio = (ratio: number) => `${threeDigits.format(ratio)}×`;

export const formatCount = (count: number) => count.toLocaleString('en');

/** Such as `1 race` and `1,200 races`. */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** A value of a variant's `summary`. Whole numbers stay exact. */
export function formatValue(value: unknown): string {
  if (typeof value === 'number') {
    return Number.isInteger(value) ? formatCount(value) : value.toLocaleString('en', { maximumSignificantDigits: 7 });
  }
  if (Array.isArray(value)) return value.map(formatValue).join(' · ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** From a share of 1. */
export const formatPercent = (share: number) => (Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : '–');
