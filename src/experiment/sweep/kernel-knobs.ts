/** Finds the numbers in WGSL that may change its speed: workgroup sizes, constants that give them, and overrides. */
import type { ParamSpec, ParamValue } from '../../report/params';
import {
  attribute,
  computeEntries,
  declared,
  functionName,
  lineAt,
  type Module,
  parse,
  reach,
  textOf,
} from '../../wgsl/parse';
import { doublingsAround, type Knob } from './knob';

/** By the number of dimensions, from few threads to many. What a device cannot run, it refuses. */
const SIZES = [
  [32, 64, 128, 256, 512, 1024],
  ['8x4', '8x8', '16x4', '16x8', '32x4', '16x16', '32x8', '32x16', '32x32'],
  ['4x4x2', '4x4x4', '8x4x4', '16x4x2', '8x8x4', '32x4x2', '8x8x8', '16x8x8'],
];
const SIDES = [SIZES[0], [4, 8, 16, 32], [2, 4, 8]];

const WHOLE = /^(\d+)([ui]?)$/;

type Span = { start: number; end: number };
type Entry = ReturnType<typeof computeEntries>[number];
/** `names` run from the shortest to the most exact. */
type Found = Omit<Knob, 'name'> & { names: string[] };

interface File {
  name: string;
  stem: string;
  module: Module;
}

const mentions = (text: string, name: string) => text.split(/[^\p{ID_Continue}]+/u).includes(name);
const sizeTexts = (module: Module, entry: Entry) =>
  (attribute(entry, 'workgroup_size') ?? []).map((size) => textOf(module, size));
const namedValues = (module: Module) => [...declared(module, 'override'), ...declared(module, 'const')];

function specOf(value: ParamValue): ParamSpec {
  if (typeof value === 'number') return { kind: 'int', role: 'tuning', default: value, min: 0, scale: 'log' };
  return { kind: typeof value === 'boolean' ? 'bool' : 'text', role: 'tuning', default: value };
}

function sourceOf({ name, module }: File, { start, end }: Span, suffix = ''): Knob['source'] {
  return { file: name, line: lineAt(module.code, start), start, end, suffix };
}

/** Another size might pass on this input and be wrong on the next, if other code assumes this one. */
function caveatOf({ module }: File, entry: Entry, scripts: string): string | undefined {
  const { declarations, builtins } = reach(module, entry.body);
  const texts = [entry, ...declarations, ...declared(module, 'struct')].map((each) => textOf(module, each as Span));
  const cooperates = /@builtin\s*\(\s*(local_|workgroup_id|num_|subgroup)|var\s*<\s*workgroup/.test(texts.join());
  if (cooperates || [...builtins].some((name) => /Barrier$|^subgroup|^quad/.test(name))) {
    return 'The kernel may assume this size. Make it a const that all its uses share.';
  }
  const calls = [...scripts.matchAll(/\.run\(\s*(?:\w+\.)?([^\s,]+)\s*,([^;]*?\b(threads|workgroups|indirect)\b)?/g)];
  const own = calls.filter(([, kernel]) => kernel === functionName(entry));
  if (!scripts || (own.length && own.every((call) => call[3] === 'threads'))) return undefined;
  return 'The TypeScript may assume this size. Run the kernel with threads, or import the size as a const.';
}

function writtenSizes(file: File, scripts: string): Found[] {
  return computeEntries(file.module).flatMap((entry) => {
    const spans = attribute(entry, 'workgroup_size') ?? [];
    const sides = sizeTexts(file.module, entry).map((text) => Number(WHOLE.exec(text)?.[1]));
    while (sides.at(-1) === 1) sides.pop();
    // A workgroup of one thread is serial on purpose.
    if (!sides.length || sides.length > 3 || !sides.every(Boolean)) return [];
    const kernel = functionName(entry);
    return {
      names: ['workgroup_size', `${kernel}.workgroup_size`, `${file.stem}.${kernel}.workgroup_size`],
      spec: { ...specOf(sides.length > 1 ? sides.join('x') : sides[0]), min: 1 },
      candidates: SIZES[sides.length - 1],
      source: sourceOf(file, { start: spans[0].start, end: spans[spans.length - 1].end }),
      kernels: [kernel],
      caveat: caveatOf(file, entry, scripts),
    };
  });
}

function namedNumbers(file: File, all: File[], scripts: string): Found[] {
  return namedValues(file.module).flatMap(({ kind, name: declaration, init }) => {
    const name = declaration.decl.ident.originalName;
    const text = init ? textOf(file.module, init) : '';
    const [, digits, suffix] = WHOLE.exec(text) ?? [];
    const isFloat = /:\s*f\d/.test(textOf(file.module, declaration));
    if (!init || isFloat || !(digits || text === 'true' || text === 'false')) return [];

    const declares = ({ module }: File) =>
      namedValues(module).some((each) => each.name.decl.ident.originalName === name);
    const users = all.filter((other) => other === file || (mentions(other.module.code, name) && !declares(other)));
    const entries = users.flatMap(({ module }) =>
      computeEntries(module).map((entry) => ({
        kernel: functionName(entry),
        sides: sizeTexts(module, entry).filter((size) => mentions(size, name)).length,
      })),
    );
    const sides = Math.min(3, Math.max(0, ...entries.map((entry) => entry.sides)));
    if (kind === 'const' && !sides) return [];
    const value = digits ? Number(digits) : text === 'true';
    const others = typeof value === 'number' ? doublingsAround(value || 4, 6) : [false, true];
    const isSetByHost = kind === 'override' && mentions(scripts, name);
    return {
      names: [name, `${file.stem}.${name}`],
      spec: specOf(value),
      candidates: sides ? SIDES[sides - 1] : others,
      source: sourceOf(file, init, suffix),
      kernels: entries.length ? entries.map(({ kernel }) => kernel) : undefined,
      caveat: isSetByHost ? 'The TypeScript seems to set it. Pass it a tuning parameter, and tune that.' : undefined,
    };
  });
}

/** TypeScript names a file in full, and WGSL by its stem. */
function mayBeImported(name: string, files: Record<string, string>): boolean {
  const base = name.slice(name.lastIndexOf('/') + 1);
  return Object.entries(files).some(([other, text]) =>
    other.endsWith('.ts')
      ? text.includes(base)
      : other !== name && other.endsWith('.wgsl') && mentions(text, base.slice(0, -5)),
  );
}

/** Each gets the shortest name that nothing else could have, and that is not `taken`. */
export function kernelKnobs(files: Record<string, string>, taken: string[]): Knob[] {
  const named = (suffix: string) => Object.keys(files).filter((name) => name.endsWith(suffix));
  const scripts = named('.ts')
    .map((name) => files[name].replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''))
    .join(';');
  const shaders = named('.wgsl')
    .filter((name) => !scripts || mayBeImported(name, files))
    .map((name) => ({ name, stem: name.slice(0, -5), module: parse(files[name]) }));
  const found = shaders.flatMap((file) => [...writtenSizes(file, scripts), ...namedNumbers(file, shaders, scripts)]);
  const claims = [...taken, ...found.flatMap(({ names }) => names)];
  const isFree = (name: string) => claims.indexOf(name) === claims.lastIndexOf(name);
  return found.map(({ names, ...knob }) => ({ ...knob, name: names.find(isFree) ?? names[names.length - 1] }));
}
