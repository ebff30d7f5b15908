/** Block comments nest in WGSL. */
export function endOfBlockComment(code: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of code.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += token === '/*' ? 1 : -1;
    if (!depth) return start + index + 2;
  }
  return code.length;
}
