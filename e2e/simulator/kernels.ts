/** Random kernels without races, each of which folds all that it computes into its outputs. */
import { Expressions, STRUCTS, shapeOf, vector } from './expressions';

const OUTER_BYTES = 112;
const INEXACT = 3;

function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x7f4a7c15;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
}

/** A u32 expression that depends on every scalar of a value. */
function digest(text, type) {
  const shape = shapeOf(type);
  if (shape.kind === 'scalar') return type === 'f32' ? `u32(i32(${text} * 4))` : `u32(${text})`;
  const parts = shape.members
    ? Object.entries(shape.members).map(([name, member]) => digest(`${text}.${name}`, member))
    : Array.from({ length: shape.count }, (_, i) => digest(`${text}[${i}]`, shape.element));
  return `(${parts.map((part, i) => `${part} * ${2 * i + 3}`).join(' + ')})`;
}

class Kernel extends Expressions {
  #names = 0;
  declarations = [];
  /** `{ name, space, type }`: functions that change what a pointer leads to. */
  procedures = [];

  name = () => `n${this.#names++}`;

  fold(type, text) {
    const name = this.name();
    return `let ${name} = ${text}; hash = hash * 31 + ${digest(name, type)};`;
  }

  /** `at` says where the statements are: `{ depth, inLoop, inMain, isUniform, exit }`. */
  block(at, count = 1 + this.below(3), last = () => '') {
    const outer = [...this.variables];
    const lines = [...Array.from({ length: count }, () => this.statement(at)), last()];
    this.variables = outer;
    return `{\n${lines.join('\n')}\n}`;
  }

  statement(at) {
    const type = this.anyType();
    const inner = { ...at, depth: at.depth - 1, isUniform: false };
    const test = () => this.of('bool', 2);
    return this.choose(
      () => this.declaration(type),
      () => this.declaration(type),
      () => this.assignment(type, at),
      () => this.assignment(this.numericType(), at),
      at.inMain && (() => this.fold(type, this.of(type, 2))),
      at.inMain && (() => this.fold('i32', `i32(${this.abstract(3)} % 1000000007)`)),
      at.inMain && (() => this.procedureCall()),
      at.inMain && (() => this.fold('u32', `${this.of('u32', 1)} + tick() * own.inner.b`)),
      at.inMain && (() => this.atomic()),
      at.inMain && this.hasSubgroups && (() => this.subgroup(at)),
      at.inMain && this.hasSubgroups && (() => this.subgroup(at)),
      at.isUniform && (() => this.exchange()),
      at.inLoop && !at.isUniform && (() => `if (${test()}) { ${this.pick(['break', 'continue'])}; }`),
      at.exit && (() => `if (${test()} && ${test()}) { ${at.exit()} }`),
      at.depth > 0 &&
        (() =>
          `if (${test()}) ${this.block(inner)} else if ${test()} ${this.block(inner, 1)} else ${this.block(inner, 1)}`),
      at.depth > 0 &&
        (() =>
          `switch (${this.of('u32', 1)} % 5) { case 1: ${this.block(inner)} case 3u, default ${this.block(inner, 1)} case 0, 4 {} }`),
      at.depth > 0 && (() => this.loop({ ...inner, inLoop: true })),
      at.depth > 0 &&
        at.isUniform &&
        (() => `for (var i = 0u; i <= group.x; i++) ${this.block({ ...inner, isUniform: true })}`),
    );
  }

  declaration(type) {
    const name = this.name();
    const writable = this.below(3) > 0;
    const text = this.choose(
      () => `${writable ? 'var' : 'let'} ${name}${this.pick(['', `: ${type} `])} = ${this.of(type, 2)};`,
      writable && this.below(3) === 0 && (() => `var ${name}: ${type};`),
    );
    this.variables.push({ text: name, type, writable, space: writable && 'function' });
    return text;
  }

  assignment(type, at) {
    const place = this.place(type, 1, ({ writable, space }) => writable && (at.inMain || space === 'function'));
    if (!place) return this.declaration(type);
    const { scalar, kind } = shapeOf(type);
    const isInteger = scalar === 'u32' || scalar === 'i32';
    const pointer = this.name();
    return this.choose(
      () => `${place} = ${this.of(type, 2)};`,
      isInteger && (() => `${place} ${this.pick([...'+-*/%&|^'])}= ${this.of(type, 2)};`),
      isInteger && kind === 'scalar' && (() => `${place}${this.pick(['++', '--', ' >>= 1', ' <<= l'])};`),
      kind !== 'scalar' && (() => `let ${pointer} = &${place}; *${pointer} = ${this.of(type, 2)};`),
    );
  }

  loop(at) {
    const [i, step] = [this.name(), this.name()];
    // A side effect shows how often the condition is evaluated.
    const limit = `((${this.of('u32', 1)}${at.inMain ? ' + tick()' : ''}) % 4)`;
    const bounded = `${i} < min(${limit} + 1, 3)`;
    this.variables.push({ text: i, type: 'u32' });
    const text = this.choose(
      () => `for (var ${i} = 0u; ${bounded}; ${i}++) ${this.block(at)}`,
      () => `var ${i} = 0u; while ${bounded} { ${i} += 1; ${this.block(at)} }`,
      () =>
        `var ${i} = 0u; loop { let ${step} = 1 + l % 2; ${this.block(at)} continuing { ${i} += ${step}; break if ${i} > ${limit}; } }`,
    );
    this.variables.pop();
    return text;
  }

  procedureCall() {
    const { name, space, type } = this.pick(this.procedures);
    const place = this.place(type, 1, (variable) => variable.space === space);
    return place ? `${name}(&${place}, l);` : this.declaration(type);
  }

  /** What several invocations share is changed in ways that commute, and its old value is not used. */
  atomic() {
    const operations = ['Add', 'Sub', 'Max', 'Min', 'And', 'Or', 'Xor'];
    const slot = this.below(operations.length);
    const value = () => this.of('i32', 1);
    const own = this.pick([...operations, 'Exchange']);
    return this.choose(
      () => `atomic${operations[slot]}(&totals[${slot}], ${value()});`,
      () => `atomic${operations[slot]}(&counters[${slot}], ${this.of('u32', 1)});`,
      () => this.fold('i32', `atomic${own}(&totals[8 + g], ${value()}) + atomicLoad(&totals[8 + g])`),
      () =>
        `atomicStore(&totals[8 + g], 2); ${this.fold('bool', `atomicCompareExchangeWeak(&totals[8 + g], ${value()} % 3, 9).exchanged`)}`,
    );
  }

  exchange() {
    const other = `(l + ${this.below(5)}) % LANES`;
    return this.choose(
      () => `tile[l] = ${this.of('Inner', 1)}; sync(); ${this.fold('Inner', `tile[${other}]`)} workgroupBarrier();`,
      () => `storageBarrier(); ${this.fold('vec4<i32>', `records[g - l + ${other}].v`)} storageBarrier();`,
      () => `if (l == 0) { tile[0].b = ${this.of('u32', 2)}; } ${this.fold('u32', 'workgroupUniformLoad(&tile[0].b)')}`,
    );
  }

  /** Shuffles need their source to be active. */
  subgroup({ isUniform }) {
    const type = this.numericType(['u32', 'i32']);
    const value = () => this.of(type, 1);
    const combining = 'Add Mul Min Max And Or Xor InclusiveAdd ExclusiveAdd InclusiveMul ExclusiveMul BroadcastFirst';
    const shuffles = () => [
      `subgroupShuffle(${value()}, ${this.of('u32', 1)} % width)`,
      `subgroupShuffleXor(${value()}, 3)`,
      `subgroupBroadcast(${value()}, 2)`,
      `select(${type}(), subgroupShuffleUp(${value()}, 1), lane >= 1)`,
      `select(${type}(), subgroupShuffleDown(${value()}, 2), lane + 2 < width)`,
      `quadBroadcast(${value()}, 1)`,
      `quadSwap${this.pick(['X', 'Y', 'Diagonal'])}(${value()})`,
    ];
    return this.choose(
      () => this.fold(type, `subgroup${this.pick(combining.split(' '))}(${value()})`),
      () => this.fold('f32', `subgroup${this.pick(['Add', 'Min', 'Max', 'ExclusiveAdd'])}(${this.of('f32', 1)})`),
      () => this.fold(vector(4, 'u32'), `subgroupBallot(${this.of('bool', 1)})`),
      () =>
        this.fold(
          'bool',
          this.pick(['subgroupElect()', `subgroup${this.pick(['All', 'Any'])}(${this.of('bool', 1)})`]),
        ),
      () => this.fold('u32', `countActive(${this.of('u32', 1)})`),
      isUniform && (() => this.fold(type, this.pick(shuffles()))),
    );
  }

  helper() {
    const name = this.name();
    const parameters = ['u32', this.anyType(), this.anyType()];
    const returns = this.anyType();
    this.variables = parameters.map((type, i) => ({ text: i ? `p${i}` : 'l', type }));
    const header = this.variables.map(({ text, type }) => `${text}: ${type}`);
    const exit = () => `return ${this.of(returns, 2)};`;
    this.declarations.push(`fn ${name}(${header}) -> ${returns} ${this.block({ depth: 1, exit }, 2, exit)}`);
    this.functions.push({ name, parameters, returns });
  }

  procedure(space) {
    const name = this.name();
    const type = this.pick(
      space === 'function' ? ['Inner', 'vec3<f32>', 'vec2<u32>'] : ['Outer', 'Inner', 'vec2<u32>'],
    );
    this.variables = [
      { text: 'l', type: 'u32' },
      { text: '(*p)', type },
    ];
    const body = this.block({ depth: 1 }, 1, () => `*p = ${this.of(type, 2)};`);
    this.declarations.push(
      `fn ${name}(p: ptr<${space}, ${type}${space === 'storage' ? ', read_write' : ''}>, l: u32) ${body}`,
    );
    this.procedures.push({ name, space, type });
  }
}

export const isFloatOfRecord = (word) => [4, 5, 6, 8, 9, 10, 12, 13, 14].includes(word % (OUTER_BYTES / 4));

/** Words that are fair values for any integer, with quarters in the places of `Outer`'s floats. */
function records(kernel, count) {
  const words = Uint32Array.from({ length: (count * OUTER_BYTES) / 4 }, () =>
    kernel.pick([0, 1, 2 ** 31, 2 ** 32 - 1, kernel.below(64), kernel.below(2 ** 32), kernel.below(2 ** 32)]),
  );
  const floats = new Float32Array(words.buffer);
  for (const i of floats.keys()) if (isFloatOfRecord(i)) floats[i] = kernel.below(33) / 4 - 4;
  return words;
}

/** `buffers` are in the order of their bindings. */
export function generateKernel(seed) {
  const kernel = new Kernel(seeded(seed));
  kernel.hasSubgroups = seed % 2 === 1;
  const size = kernel.pick(kernel.hasSubgroups ? [[8], [12]] : [[1], [5], [3, 2], [2, 2, 2]]);
  const lanes = size.reduce((a, b) => a * b);
  const workgroups = kernel.pick([
    [2, 1, 1],
    [1, 2, 2],
  ]);
  const count = lanes * workgroups.reduce((a, b) => a * b);
  kernel.helper();
  kernel.helper();
  for (const space of ['function', 'private', 'storage']) kernel.procedure(space);
  kernel.variables = [
    { text: 'l', type: 'u32' },
    { text: 'id', type: 'vec3<u32>' },
    { text: 'settings', type: 'Inner' },
    { text: 'inputs[g]', type: 'Outer' },
    { text: 'inputs[arrayLength(&inputs) - 1 - g]', type: 'Outer' },
    { text: 'records[g]', type: 'Outer', writable: true, space: 'storage' },
    { text: 'own', type: 'Outer', writable: true, space: 'private' },
  ];
  const ending = () => {
    const written = kernel.variables
      .filter(({ writable }) => writable)
      .map(({ text, type }) => kernel.fold(type, text));
    const inexact = Array.from({ length: INEXACT }, (_, i) => `rounded[${INEXACT} * g + ${i}] = ${kernel.inexact()};`);
    return [...written, ...inexact].join('\n');
  };
  const body = kernel.block({ depth: 2, inMain: true, isUniform: true }, 7, ending);
  const structs = Object.entries(STRUCTS).map(
    ([name, members]) => `struct ${name} { ${Object.entries(members).map((member) => member.join(': '))} }`,
  );
  const subgroups = `fn countActive(x: u32) -> u32 { if (x % 3 == 0) { return subgroupAdd(10u); } return subgroupAdd(1u); }`;
  const code = `${kernel.hasSubgroups ? `enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n${subgroups}` : ''}
${structs.join('\n')}
const LIMIT = 100;
const LANES = ${lanes};
const TABLE_u32 = array(7u, 0, 0xfffffff0, 12);
const TABLE_i32 = array(-7, 0, LIMIT, 1 << 20);
const TABLE_f32 = array(0.5, -2, 3.25, 0);
const TABLE_bool = array<bool, 4>(true, false, false, true);
override SCALE: u32 = 1;
override WIDTH = ${size[0]};
@group(0) @binding(0) var<uniform> settings: Inner;
@group(0) @binding(1) var<storage> inputs: array<Outer>;
@group(0) @binding(2) var<storage, read_write> records: array<Outer>;
@group(0) @binding(3) var<storage, read_write> totals: array<atomic<i32>>;
@group(0) @binding(4) var<storage, read_write> hashes: array<u32>;
@group(0) @binding(5) var<storage, read_write> rounded: array<vec4f>;
var<workgroup> tile: array<Inner, WIDTH * ${lanes / size[0]}>;
var<workgroup> counters: array<atomic<u32>, 7>;
var<private> own: Outer;
var<private> hash = 17u;
fn sync() { workgroupBarrier(); }
fn tick() -> u32 { own.inner.b++; return own.inner.b; }
${[...kernel.tamed.values(), ...kernel.declarations].join('\n')}
@compute @workgroup_size(${['WIDTH', ...size.slice(1)]})
fn main(@builtin(local_invocation_index) l: u32, @builtin(global_invocation_id) id: vec3u,
    @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
    ${kernel.hasSubgroups ? '@builtin(subgroup_size) width: u32, @builtin(subgroup_invocation_id) lane: u32' : ''}) {
let g = l + LANES * (group.x + groups.x * (group.y + groups.y * group.z));
_ = settings.b + inputs[0].inner.b + u32(atomicLoad(&totals[8 + g]));
${body}
workgroupBarrier();
hashes[g] = hash + atomicLoad(&counters[l % 7]);
}`;
  const buffers = {
    settings: records(kernel, 1).slice(4, 16),
    inputs: records(kernel, count),
    records: records(kernel, count),
    totals: Int32Array.from({ length: 8 + count }, () => kernel.below(2 ** 32)),
    hashes: new Uint32Array(count),
    rounded: new Float32Array(4 * INEXACT * count),
  };
  return { code, buffers, workgroups, constants: { SCALE: 2 + kernel.below(100) } };
}
