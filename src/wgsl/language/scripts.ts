/** What is read from TypeScript's text, where its types link nothing to WGSL. */
import { lineAt } from '../parse';
import type { Location } from './navigation';
import type { Files } from './tokens';
import type { Use } from './typescript';

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[\s\S])*`|[$\p{XID_Continue}]+|\.\.\.|\S/gu;

export const scriptsOf = (files: Files) => Object.keys(files).filter((file) => file.endsWith('.ts'));

export const placeOf = (files: Files, { file, start }: Location) => `${file}:${lineAt(files[file], start)}`;

export const hasWord = (text: string, word: string) => text.split(/[^$\p{XID_Continue}]+/u).includes(word);

export const inImportList = (files: Files, { file, start }: Location) =>
  /\bimport\s*(?:type\s*)?\{[^{}]*$/.test(files[file].slice(0, start));

/** The object literal that opens at `start`. It is `open` if a spread gives it further keys. */
function objectAt(files: Files, file: string, start: number) {
  const keys = new Map<string, Use>();
  let [depth, open, previous] = [0, false, ''];
  for (const { 0: text, index } of files[file].slice(start).matchAll(TOKEN)) {
    if (/^\/[/*]/.test(text)) continue;
    if (depth === 1 && /^[{,]$/.test(previous)) {
      const name = text.replace(/^['"]|['"]$/g, '');
      const from = start + index + text.indexOf(name);
      const isShorthand = /^\s*[,}]/.test(files[file].slice(start + index + text.length));
      keys.set(name, { file, start: from, end: from + name.length, suffix: isShorthand ? `: ${name}` : '' });
      open ||= text === '...';
    }
    depth += Number(/^[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));
    if (!depth) break;
    previous = text;
  }
  return { keys, open };
}

/** The keys of `kernels: {...}` in an experiment's `work`, which are entry points' names. */
export const usesInWork = (files: Files, name: string): Use[] =>
  scriptsOf(files).flatMap((file) =>
    [...files[file].matchAll(/\bkernels:\s*(?=\{)/g)].flatMap(
      ({ 0: text, index }) => objectAt(files, file, index + text.length).keys.get(name) ?? [],
    ),
  );

/** The arguments that follow an operator, as in `gpu.map(f, { x })` or `gpu.reduce(x, f, { args: { y } })`. */
export function argumentsAfter(files: Files, { file, end }: Location): ReturnType<typeof objectAt> {
  const after = (offset: number, lead: RegExp) => {
    const [gap] = lead.exec(files[file].slice(offset)) ?? [];
    return gap ? objectAt(files, file, offset + gap.length) : { keys: new Map(), open: true };
  };
  if (/^\s*,?\s*\)/.test(files[file].slice(end))) return { keys: new Map(), open: false };
  const given = after(end, /^\s*,\s*(?=\{)/);
  const nested = given.keys.get('args');
  return nested ? after(nested.end, /^\s*:\s*(?=\{)/) : given;
}
