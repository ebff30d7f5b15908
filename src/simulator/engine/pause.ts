/** What a debugger can see while a workgroup is paused. */
import type { Atom, Operand, Root } from '../compiler/operands';
import { partsOf, type Type } from '../compiler/types';
import type { Named } from '../compiler/unit';
import type { Data, Pause, Variable } from '../interface';
import { readScalar, type Views } from '../runtime/views';
import type { Machine } from './machine';

/** A pointer to a large storage array shows only its start. */
const MOST_ELEMENTS = 2 ** 14;

type Reader = (type: Type & { kind: 'scalar' | 'atomic' }, offset: number, index: number) => Data;

/** `length` is that of a runtime-sized array. */
function dataOf(type: Type, read: Reader, length = 0, offset = 0, index = 0): Data {
  if (type.kind === 'scalar' || type.kind === 'atomic') return read(type, offset, index);
  const parts = partsOf(
    type.kind === 'array' ? { ...type, count: Math.min(type.count || length, MOST_ELEMENTS) } : type,
  );
  const values = parts.map((part) => dataOf(part.type, read, length, offset + part.offset, index + part.first));
  return type.kind === 'struct' ? Object.fromEntries(parts.map(({ name }, i) => [name, values[i]])) : values;
}

function inMemory(machine: Machine, root: Root, type: Type, address: number): Data {
  const bound = machine.bindings.find((candidate) => candidate.root === root);
  const views = bound ?? { p: machine.own, c: machine.tables, w: machine.shared }[root.id];
  return dataOf(type, ({ scalar }, offset) => readScalar(views as Views, { scalar, offset }), bound?.n, address);
}

function variableOf(machine: Machine, { name, operand }: Named, contents: Atom[] | number): Variable[] {
  if (operand.form === 'texture') return [];
  const { type } = operand;
  if ('root' in operand) {
    const value = inMemory(machine, operand.root, type, contents as number);
    return [{ name, type: operand.form === 'pointer' ? `ptr<${type.name}>` : type.name, value }];
  }
  const atoms = contents as Atom[];
  const value = dataOf(type, ({ scalar }, _, i) => (scalar === 'bool' ? Boolean(atoms[i]) : Number(atoms[i])));
  return [{ name, type: type.name, value }];
}

export function pauseOf(machine: Machine, site: number, lanes: number[]): Pause {
  const { unit } = machine.compiled;
  const offsetOf = (operand: Operand) => ('offset' in operand ? operand.offset : 0);
  return {
    site,
    lanes,
    workgroup: machine.invocation(0).workgroup,
    depth: machine.frames[lanes[0]].length,
    stack: (lane, only) =>
      machine.frames[lane].toReversed().map((frame) => {
        const contents = frame.read?.() ?? [];
        const locals = (unit.scopes.get(frame.site) ?? []).flatMap((local, i) =>
          (only ?? local.name) === local.name ? variableOf(machine, local, contents[i]) : [],
        );
        return { function: frame.name, site: frame.site, locals };
      }),
    privates: (lane, only) =>
      unit.privateVariables
        .filter(({ name }) => (only ?? name) === name)
        .flatMap((named) => variableOf(machine, named, lane * unit.bytes.private + offsetOf(named.operand))),
    workgroupMemory: () =>
      unit.workgroupVariables.map((root) => {
        const type = root.type as Type;
        return { name: root.name, type: type.name, value: inMemory(machine, root, type, root.base) };
      }),
  };
}
