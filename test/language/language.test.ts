import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { complete } from '../../src/wgsl/language/completion';
import { format } from '../../src/wgsl/language/format';
import { hover } from '../../src/wgsl/language/hover';
import { moveFile } from '../../src/wgsl/language/move-file';
import { declarationAt, definition, outline } from '../../src/wgsl/language/navigation';
import { renameInShaders } from '../../src/wgsl/language/rename';
import { signatureHelp } from '../../src/wgsl/language/signature';
import { applyEdits, tokenize } from '../../src/wgsl/language/tokens';

const lib = 'struct Cell { mass: f32, at: vec3f }';
const start = 'import package::lib::Cell;\nfn f(c: Cell) { let p = c.at; ';
const at = (typed) => [{ 'lib.wgsl': lib, 'a.wgsl': start + typed }, 'a.wgsl', (start + typed).length];
const labels = (typed) => complete(...at(typed)).items.map(({ label }) => label);

test('half-typed code is understood, through imports', () => {
  expect(labels('c.')).toEqual(['mass', 'at']);
  expect(labels('p.')).toContain('xyz');
  expect(labels('{ let gone = 1; } ')).not.toContain('gone');
  expect(hover(...at('p')).code).toBe('let p: vec3f');
  expect(hover(...at('Cell')).help).toContain('| 4 | 12 | *padding* |');
  expect(signatureHelp(...at('clamp(p, '))).toMatchObject({ name: 'clamp', argument: 1 });
  expect(definition(...at('c.mass'))).toMatchObject({ file: 'lib.wgsl', start: lib.indexOf('mass') });
});

test('renames cross files, and refuse a name that is taken', () => {
  const [files] = at('c.at');
  const member = declarationAt(...at('c.at'));
  expect(
    Object.values(applyEdits(files, renameInShaders(files, member, 'to')))
      .join()
      .match(/\bto\b/g),
  ).toHaveLength(3);
  expect(() => renameInShaders(files, member, 'mass')).toThrow('already declared');
  const moved = moveFile({ ...files, 'main.ts': "import './lib.wgsl';" }, 'lib.wgsl', 'x/y.wgsl');
  expect(moved['a.wgsl']).toContain('import package::x::y::Cell;');
  expect(moved['main.ts']).toBe("import './x/y.wgsl';");
});

test('damaged samples get answers, and formatting keeps their tokens and is idempotent', () => {
  const names = readdirSync('src/samples', { recursive: true }).filter((name) => name.endsWith('.wgsl'));
  const texts = names.map((name) => readFileSync(`src/samples/${name}`, 'utf8'));
  const words = (text) => tokenize(text).map((token) => token.text);
  const property = fc.property(fc.constantFrom(...texts), fc.nat(), fc.nat(200), (whole, place, cut) => {
    const offset = place % whole.length;
    const text = whole.slice(0, offset) + whole.slice(offset + cut);
    for (const ask of [complete, hover, signatureHelp, definition, outline]) ask({ 'a.wgsl': text }, 'a.wgsl', offset);
    const formatted = format(text);
    expect(words(formatted)).toEqual(words(text));
    expect(format(formatted)).toBe(formatted);
  });
  fc.assert(property, { numRuns: 40, endOnFailure: true });
});
