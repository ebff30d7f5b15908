/** Compiles an entry point, with all that it calls, to the text of one JavaScript function. */
import { CompileError } from '../../wgsl/errors';
import { attribute, computeEntries, declared, functionName } from '../../wgsl/parse';
import { printError } from '../../wgsl/print/plain';
import { refuseUnparsed, type Shader } from '../../wgsl/shader';
import type { FnElem, HasAttributes } from '../../wgsl/tree';
import type { Triple } from '../../wgsl/workgroup';
import { UnsupportedError } from '../errors';
import { Body } from './body';
import { mismatch } from './conversions';
import { checkAssertion } from './declarations';
import { constantInteger } from './expressions';
import { ModuleUnit } from './globals';
import { clear, store } from './memory';
import { type InMemory, makeValue, type Value } from './operands';
import type { Type } from './types';
import type { Unit } from './unit';

export interface Compiled {
  unit: Unit;
  /** The body of a function from a `Machine` to its `Code`. */
  source: string;
  size: Triple;
  /** Whether invocations are generators. */
  waits: boolean;
  /** The length of each invocation's trail. */
  depth: number;
}

/** More than any device offers, and small enough to allocate. */
const MOST_LANES = 1024;
const MOST_BYTES = 2 ** 28;

/** `G` holds the workgroup's id, and then the number of workgroups. */
function builtinValues([x, y, z]: Triple, subgroup: number): Record<string, string[]> {
  const local = y * z === 1 ? ['L', '0', '0'] : [`L % ${x}`, `((L / ${x}) | 0) % ${y}`, `(L / ${x * y}) | 0`];
  const global = [x, y, z].map((size, i) => `(G[${i}] * ${size} + (${local[i]})) >>> 0`);
  return {
    local_invocation_id: local,
    local_invocation_index: ['L'],
    global_invocation_id: global,
    global_invocation_index: [`((${global[0]}) + G[3] * ${x} * ((${global[1]}) + G[4] * ${y} * (${global[2]}))) >>> 0`],
    workgroup_id: ['G[0]', 'G[1]', 'G[2]'],
    workgroup_index: ['(G[0] + G[3] * (G[1] + G[4] * G[2])) >>> 0'],
    num_workgroups: ['G[3]', 'G[4]', 'G[5]'],
    subgroup_size: [`${subgroup}`],
    subgroup_invocation_id: [`L % ${subgroup}`],
    subgroup_id: [`(L / ${subgroup}) | 0`],
    num_subgroups: [`${Math.ceil((x * y * z) / subgroup)}`],
  };
}

function entryArguments(unit: Unit, fn: FnElem, size: Triple): Value[] {
  const values = builtinValues(size, unit.options.subgroupSize);
  const atomsOf = ({ attributes = [] }: HasAttributes, type: Type): string[] => {
    if (type.kind === 'struct') {
      const struct = declared(unit.shader.module, 'struct').find(({ name }) => name.ident.originalName === type.name);
      return (struct?.members ?? []).flatMap((member, i) => atomsOf(member, type.members[i].type));
    }
    const [name] = attributes.flatMap(({ attribute }) => (attribute.kind === '@builtin' ? attribute.param.name : []));
    if (!name) throw new CompileError('Each parameter of a compute entry point needs a @builtin.');
    if (!Object.hasOwn(values, name)) throw new UnsupportedError(`@builtin(${name})`);
    if (name.includes('subgroup')) unit.need('subgroups');
    const wanted = values[name].length === 1 ? 'u32' : 'vec3u';
    if (type.name !== wanted) throw mismatch(wanted, type.name);
    return values[name];
  };
  return unit.parameterTypes(fn).map((type, i) => {
    if (!type) throw new CompileError('An entry point takes no pointers or textures.');
    return makeValue(type, atomsOf(fn.params[i], type));
  });
}

function workgroupSize(body: Body, fn: FnElem): Triple {
  const [x = 0, y = 1, z = 1] = (attribute(fn, 'workgroup_size') ?? []).map((node) => constantInteger(body, node));
  if (Math.min(x, y, z) < 1) throw new CompileError('An entry point needs a @workgroup_size of at least 1.');
  if (x * y * z > MOST_LANES) throw new UnsupportedError(`workgroups of more than ${MOST_LANES} invocations`);
  return [x, y, z];
}

const RESUME = `const L = list[i], before = spent[L];
ends[L] = lanes[L].next().value ?? -1;
steps += 1 + spent[L] - before;`;

const VIEWS = ['i', 'u', 'f', 'h'];

function sourceOf(unit: Unit, start: string, lanes: number, waits: boolean, depth: number): string {
  const fields = (id: string, names: string[]) => names.map((name) => `${name}: ${id}${name}`).join(', ');
  const bound = [...VIEWS, 'n', 's', 'r', 'o', 't'];
  return `
const { ids: G, trails: T, exchange: X, spent, ends, races } = m;
const { ${fields('p', VIEWS)} } = m.own, { ${fields('c', VIEWS)} } = m.tables, { ${fields('w', VIEWS)} } = m.shared;
const OWN_BYTES = ${waits ? unit.bytes.private : 0};
const lanes = [];
var ${['budget', 'ws', 'wr', ...unit.bindings.flatMap(({ id }) => bound.map((name) => id + name))].join(', ')};
${unit.functions.join('\n')}
function start(L) {
const P = L * OWN_BYTES, D = L * ${depth};
spent[L] = 0;
${start}
}
return {
bind(bindings, workgroupShadow, loopBudget) {
${unit.bindings.map(({ id }, i) => `({ ${fields(id, bound)} } = bindings[${i}]);`).join('\n')}
ws = workgroupShadow;
${unit.workgroupVariables.some((root) => root.splitsVectors) ? 'wr = ws;' : ''}
budget = loopBudget;
},
create() {
for (let L = 0; L < ${lanes}; L++) lanes[L] = start(L);
},
run(list, count, most) {
let steps = 0, i = m.cursor;
for (; i < count && steps < most; i++) {
${waits ? RESUME : 'start(i); steps += 1 + spent[i];'}
}
m.cursor = i;
return steps;
},
};`;
}

export function compileEntry(shader: Shader, name: string, options: Unit['options']): Compiled {
  const unit = new ModuleUnit(shader, options);
  refuseUnparsed(shader);
  const mistake = printError(shader, shader.locate);
  if (mistake) throw mistake;
  const fn = computeEntries(shader.module).find((entry) => functionName(entry) === name);
  if (!fn) throw new CompileError(`There is no compute entry point '${name}'.`, shader.locate(1));
  unit.checkNames();
  const body = new Body(unit);
  for (const node of declared(shader.module, 'assert')) unit.at(node, () => checkAssertion(body, node.expression));

  return unit.at(fn, () => {
    const size = workgroupSize(body, fn);
    const lanes = size[0] * size[1] * size[2];
    const args = entryArguments(unit, fn, size);
    const { id, seen, depth } = unit.instantiate(fn, args);
    const waits = seen.waits > 0;
    for (const { operand } of unit.privateVariables) clear(body, operand as InMemory);
    for (const [variable, value] of unit.initializers) store(body, fn, variable, value);
    body.emit(`return ${id}(${['L', 'D', ...args.flatMap((arg) => arg.atoms)].join(', ')});`);
    if (Math.max(unit.bytes.private * (waits ? lanes : 1), unit.bytes.workgroup) > MOST_BYTES)
      throw new UnsupportedError(`more than ${MOST_BYTES / 2 ** 20} MiB of variables in one workgroup`);
    const trail = Math.max(depth, body.depth);
    return { unit, source: sourceOf(unit, body.text(), lanes, waits, trail), size, waits, depth: trail };
  });
}
