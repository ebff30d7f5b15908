/** A `global_invocation_id`. */
export type Invocation = [number, number, number];

export const INVOCATION_HELP = 'Give a global id, such as 900000, or 3, 17 for x and y.';

export const formatInvocation = (id: readonly number[]) => `(${id.join(', ')})`;

/** From `70`, `3, 17` or `(3, 17, 0)`. Undefined for anything else, also `900,000`, which could be one number or two. */
export function parseInvocation(text: string): Invocation | undefined {
  const axes = text
    .trim()
    .replace(/^\(\s*(.*?)\s*\)$/, '$1')
    .split(/\s*,\s*|\s+/);
  if (axes.length > 3 || !axes.every((axis) => /^(0|[1-9]\d*)$/.test(axis) && Number(axis) < 2 ** 32)) return undefined;
  const [x, y = 0, z = 0] = axes.map(Number);
  return [x, y, z];
}

/** A fault's message starts with the invocation that caused it. */
export const invocationIn = (message: string) => parseInvocation(/^Invocation (\(.*?\))/.exec(message)?.[1] ?? '');
