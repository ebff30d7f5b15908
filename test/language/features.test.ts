import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stdFns } from 'wesl/core';
import { complete } from '../../src/wgsl/language/completion';
import { format } from '../../src/wgsl/language/format';
import { FUNCTIONS } from '../../src/wgsl/language/functions';
import { hover } from '../../src/wgsl/language/hover';
import { withLibrary } from '../../src/wgsl/language/names';
import { declarationAt, definition, outline, referencesTo } from '../../src/wgsl/language/navigation';
import { renameInShaders } from '../../src/wgsl/language/rename';
import { placeOf } from '../../src/wgsl/language/scripts';
import { signatureHelp } from '../../src/wgsl/language/signature';
import { applyEdits } from '../../src/wgsl/language/tokens';
import { loadShader } from '../../src/wgsl/shader';

const LIB = `// One site.
struct Cell { mass: f32, at: vec3f }
const N = 4 * 8;
fn weigh(cell: Cell, by: f32) -> f32 { return cell.mass * by; }`;
const HEAD = `import package::lib::{Cell, N, weigh as w};
import kernelpad::random::{randomStream};
@group(0) @binding(0) var<storage> cells: array<Cell>;
`;

/** `§` is the cursor. */
function at(text) {
  const whole = text.startsWith('import') ? text : HEAD + text;
  return [withLibrary({ 'lib.wgsl': LIB, 'a.wgsl': whole.replace('§', '') }), 'a.wgsl', whole.indexOf('§')];
}

describe('completion', () => {
  const labels = (text) => complete(...at(text)).items.map(({ label }) => label);

  test.each([
    ['fn f(a: u32) { let b = 1; §', ['a', 'b', 'cells', 'w', 'clamp', 'return'], ['weigh']],
    ['fn f() { § let later = 1; }', ['f'], ['later']],
    ['fn f() { let own = §', ['N'], ['own']],
    ['fn f() { for (var i = 0; i < 2; i++) { § } }', ['i'], []],
    ['fn f() { for (var i = 0; i < 2; i++) {} § }', [], ['i']],
    ['fn f(a: u32) { if (a {\nfn g() { §', ['f'], ['a']],
    ['fn f() { cells[0].§', ['mass', 'at'], ['x']],
    ['fn f() { let a = max(cells[cells[0].§', ['mass'], []],
    ['fn f(p: ptr<function, Cell>) { (*p).at.§ }', ['x', 'xyz', 'rgb'], ['w']],
    ['fn f() { normalize(vec2f(1)).y§', ['yx', 'yy'], ['z']],
    ['fn f() { frexp(1.0f).§', ['fract', 'exp'], []],
    ['fn f() { var s = randomStream(1, 2); s.§', ['counter'], []],
    ['fn f() { var a: §', ['Cell', 'vec3f'], ['cells', 'clamp']],
    ['fn f(@builtin(§', ['global_invocation_id'], ['cells']],
    ['@§', ['compute'], ['fn']],
    ['var<§', ['workgroup'], ['f32']],
    ['var<storage, §', ['read_write'], ['uniform']],
    ['§', ['fn', 'struct'], ['return']],
    ['import §', ['package', 'kernelpad'], []],
    ['import package::§', ['lib'], ['a', 'kernelpad']],
    ['import package::lib::{Cell, §', ['N', 'weigh'], []],
    ['import kernelpad::§', ['random'], ['lib']],
    ['import kernelpad::random::§', ['nextUniform'], []],
  ])('%j', (text, offered, withheld) => {
    expect(labels(text)).toEqual(expect.arrayContaining(offered));
    expect(labels(text).filter((label) => withheld.includes(label))).toEqual([]);
  });

  test.each(['// ce§', 'fn f() { printf("ce§', 'fn f() { let §', 'fn f() { let a = 1.§', 'fn f() { unknown.§'])(
    'nothing in %j',
    (text) => expect(labels(text)).toEqual([]),
  );
});

test.each([
  ['fn f() { let §a = cells[0].at * 2;', 'let a: vec3f', ''],
  ['fn f() { let a = w(cells[0], 1); let b = (a§ +', 'let a: f32', ''],
  ['fn f() { let a = 1u; { let a = 1f; §a', 'let a: f32', ''],
  ['fn f() { let a = 1u; { let a = 1f; } §a', 'let a: u32', ''],
  ['fn f() { cells[0].at.§xy', 'xy: vec2f', ''],
  ['fn f() { cells[0].§at', 'at: vec3f', 'At byte 16 of `Cell`'],
  ['fn f() { §cells', 'var<storage> cells: array<Cell>', '32 bytes apart'],
  ['const M = §N;', '= 32', ''],
  ['var<private> c: §Cell;', 'struct Cell', 'One site.'],
  ['struct §S { a: u32, @align(32) b: f32 }', 'struct S', '| 4 | 28 | *padding* |'],
  ['struct §S { a: u32, rest: array<vec3f> }', 'struct S', '| 16 | 16 each |'],
  ['var<workgroup> §t: array<vec3f, N>;', 'array<vec3f, N>', '512 bytes'],
  ['fn f() { §randomStream(', 'fn randomStream(seed: u32', 'An independent stream'],
  ['fn f() { §select(', 'ifFalse', 'false comes first'],
  ['fn min() {} fn f() { §min(', 'fn min()', ''],
  ['fn f(@builtin(§workgroup_id) a', 'vec3u', "workgroup's place"],
])('hover at %j', (text, code, help) => {
  expect(hover(...at(text))).toMatchObject({
    code: expect.stringContaining(code),
    help: expect.stringContaining(help),
  });
});

test.each([
  ['fn f() { w(cells[0], §', 'w', 1],
  ['fn f() { clamp(min(1, 2), vec2(1, 2).x, §', 'clamp', 2],
  ['fn f() { clamp(1, min(§), 2); }', 'min', 0],
  ['fn f() { clamp(1, (2 + §', 'clamp', 1],
  ['fn f() { Cell(1, §', 'Cell', 1],
  ['fn f() { vec3<f32>(1, §', 'vec3', 1],
  ['fn f() { printf("a, b", 1, 2, §', 'printf', 1],
  ['@workgroup_size(8, §', '@workgroup_size', 1],
  ['fn f(§', undefined, undefined],
  ['fn f() { if (§', undefined, undefined],
])('signature help at %j', (text, name, argument) => {
  const found = signatureHelp(...at(text));
  expect([found?.name, found?.argument]).toEqual([name, argument]);
});

test.each([
  ['fn f() { §w(', 'lib.wgsl', 'weigh'],
  ['fn f() { package::lib::§N', 'lib.wgsl', 'N'],
  ['import package::§lib::N;', 'lib.wgsl', ''],
  ['fn f() { §randomStream(', 'kernelpad/random.wgsl', 'randomStream'],
  ['fn f() { §g(); }\nfn g() {}', 'a.wgsl', 'g'],
])('the definition at %j', (text, file, name) => {
  const found = definition(...at(text));
  expect([found.file, at(text)[0][file].slice(found.start, found.end)]).toEqual([file, name]);
});

test.each([
  ['fn f(§a: u32) {\n{ let a = a; \na; }\na', ['a.wgsl:4', 'a.wgsl:5', 'a.wgsl:7']],
  ['struct B { mass: f32 }\nfn f(b: B) { b.mass; // mass\ncells[0].§mass', ['a.wgsl:6', 'lib.wgsl:2', 'lib.wgsl:4']],
  ['import package::lib::§weigh as w;\nfn f() { w(', ['a.wgsl:1', 'a.wgsl:1', 'a.wgsl:2', 'lib.wgsl:4']],
])('the references at %j', (text, places) => {
  const [files, ...place] = at(text);
  const found = referencesTo(files, declarationAt(files, ...place));
  expect(found.map((each) => placeOf(files, each)).sort()).toEqual(places);
});

describe('rename', () => {
  function renamed(text, name) {
    const [files, ...place] = at(text);
    return applyEdits(files, renameInShaders(files, declarationAt(files, ...place), name));
  }

  test('leaves other scopes, members, comments and strings alone', () => {
    const text = 'fn f(§at: u32) { printf("at", at, cells[at].at); /* at */ }\nfn g(at: u32) { at';
    expect(renamed(text, 'i')['a.wgsl']).toContain('f(i: u32) { printf("at", i, cells[i].at); /* at */ }\nfn g(at');
  });

  test("of an import's other name stays in its file", () => {
    const files = renamed('fn f() { §w(', 'v');
    expect([files['a.wgsl'].match(/\bv\b/g).length, files['lib.wgsl']]).toEqual([2, LIB]);
  });

  test.each([
    ['fn f(§a: u32) {}', 'shared', 'reserves'],
    ['fn f(§a: u32) {}', '2a', 'neither a digit'],
    ['fn f(§a: u32) { cells[a]; }', 'cells', 'means something else'],
    ['fn §f() { max(1, 2); }', 'max', 'means something else'],
    ['fn §f() {}', 'weigh', 'lib.wgsl:4'],
    ['fn f() { §randomStream(', 'r', "Kernelpad's own"],
  ])('at %j to %s is refused', (text, name, why) => expect(() => renamed(text, name)).toThrow(why));
});

test('the outline goes on past unfinished declarations', () => {
  const [files, file] = at('struct S { a: f32, b:\nfn f(x: u32) -> f32 { let y = (\noverride K = 1;');
  const names = outline(files, file).map(({ name, children }) => [name, ...children.map((child) => child.name)]);
  expect(names).toEqual([['cells'], ['S', 'a', 'b'], ['f'], ['K']]);
});

describe('formatting', () => {
  test.each([
    ['fn f(a:u32)->u32{\nreturn a- -1*a;\n}', 'fn f(a: u32) -> u32 {\n  return a - -1 * a;\n}\n'],
    ['var < private > a : array < vec2<f32> , 2 > ;', 'var<private> a: array<vec2<f32>, 2>;\n'],
    ['fn f(){\r\nlet a=1+\r\n2;\r\n\r\n\r\n* p=& q;}', 'fn f() {\r\n  let a = 1 +\r\n    2;\r\n\r\n  *p = &q; }\r\n'],
    ['fn f(){printf("a,b  =%d",1);//x\nif(a<', 'fn f() { printf("a,b  =%d", 1); //x\n  if (a <\n'],
  ])('%j', (text, formatted) => expect(format(text)).toBe(formatted));

  test('leaves the samples as they are', () => {
    for (const name of readdirSync('src/samples', { recursive: true }).filter((name) => name.endsWith('.wgsl'))) {
      const text = readFileSync(`src/samples/${name}`, 'utf8');
      expect.soft(format(text), name).toBe(text);
    }
  });
});

test('every builtin that the parser knows has help', () => {
  expect(stdFns.filter((name) => !FUNCTIONS.get(name)?.help)).toEqual([]);
});

describe('linking', () => {
  const load = (text, lib = LIB) => loadShader({ 'a.wgsl': text, 'lib.wgsl': lib }, 'a.wgsl');
  const using = (body) => `import package::lib::N;\nfn f() {\n${body}\n}`;

  test.each([
    ['import package::nope::N;\nconst M = N;', 'No file has that path'],
    ['import package::lib::K;\nconst M = K;', 'declares nothing of this name'],
    [using('let a = threadIdx.x;'), 'local_invocation_id'],
    [using('let a = 1\nlet b = 2;'), 'semicolon'],
    [using('float a = 1;'), 'var name: f32'],
    [using('if (true) return;'), 'braces'],
    [using('let shared = 1;'), 'another name'],
  ])('explains %j', (text, words) => expect(() => load(text)).toThrow(words));

  test('finds the line of a statement that spans several, in an imported file', () => {
    const shader = load('import package::lib::g;\nfn f() { g(); }', '\nfn g() {\n  let a = max(1,\n    sqrt(2));\n}');
    const lines = shader.code.split('\n');
    const line = lines.findIndex((text) => text.includes('sqrt'));
    expect(shader.locate(line + 1, lines[line].indexOf('sqrt') + 1)).toEqual({ file: 'lib.wgsl', line: 4 });
  });

  test.each(['', 'import package::lib::N;'])('keeps an attribute before a body, after %j', (head) => {
    const shader = load(`${head}\n@compute @workgroup_size(1)\nfn f() @diagnostic(off, subgroup_uniformity) { }`);
    expect(shader.entryPoints.map(({ name }) => name)).toEqual(['f']);
    expect(shader.code).toContain('@diagnostic(off, subgroup_uniformity)');
  });
});
