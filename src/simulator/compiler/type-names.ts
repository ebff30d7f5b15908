/** From a type as it is written to a `Type`. */
import { CompileError } from '../../wgsl/errors';
import { SUFFIXES } from '../../wgsl/layout';
import type { ExpressionElem } from '../../wgsl/tree';
import { UnsupportedError } from '../errors';
import type { Body } from './body';
import {
  arrayType,
  atomicType,
  isFloat,
  isInteger,
  matrixType,
  type Scalar,
  scalarType,
  type Type,
  vectorType,
} from './types';

const SCALARS = new Set(['bool', 'i32', 'u32', 'f32', 'f16']);

export function nameOf(node: ExpressionElem): string | undefined {
  return node.kind === 'ref' ? node.ident.originalName : node.kind === 'type' ? node.name.originalName : undefined;
}

export const templateOf = (node: ExpressionElem) => (node.kind === 'type' && node.templateParams) || [];

const hasFixedSize = (type: Type): boolean =>
  type.kind === 'struct'
    ? type.members.every((member) => hasFixedSize(member.type))
    : type.kind !== 'array' || Boolean(type.count);

export function needFixedSize(type: Type): void {
  if (!hasFixedSize(type))
    throw new CompileError(`${type.name} needs a fixed size here. Only a storage buffer's last array can do without.`);
}

/** Evaluates a constant expression. */
export type Count = (body: Body, node: ExpressionElem) => number;

/** Undefined if the name, with these template arguments, is no type. */
export function namedType(body: Body, name: string, template: ExpressionElem[], count: Count): Type | undefined {
  const meaning = body.lookUp(name);
  if (meaning) return meaning.form === 'type' ? meaning.type : undefined;
  if (/^(f16|vec.h|mat.x.h)$/.test(name)) body.unit.need('f16');
  if (SCALARS.has(name)) return scalarType(name as Scalar);
  const [, size, columns, rows, suffix] = /^(?:vec([234])|mat([234])x([234]))([fhiu]?)$/.exec(name) ?? [];
  const isGeneric = size || columns || name === 'array' || name === 'atomic';
  if (!isGeneric || !(suffix || template.length)) return undefined;
  const element = suffix ? scalarType(SUFFIXES[suffix]) : typeFrom(body, template[0], count);
  if (name === 'array') {
    const length = template[1] && count(body, template[1]);
    if (length < 1) throw new CompileError(`An array needs at least one element, and this has ${length}.`);
    needFixedSize(element);
    return arrayType(element, length);
  }
  if (element.kind !== 'scalar') throw new CompileError(`${name} cannot hold ${element.name}.`);
  if (name === 'atomic' && !isInteger(element.scalar))
    throw new CompileError(`An atomic holds i32 or u32, not ${element.name}.`);
  if (name === 'atomic') return atomicType(element.scalar);
  if (columns && !isFloat(element.scalar)) throw new CompileError(`A matrix holds floats, not ${element.name}.`);
  return size ? vectorType(Number(size), element.scalar) : matrixType(Number(columns), Number(rows), element.scalar);
}

export function typeFrom(body: Body, node: ExpressionElem, count: Count): Type {
  return body.unit.at(node, () => {
    const name = nameOf(node) ?? '';
    const type = namedType(body, name, templateOf(node), count);
    if (type) return type;
    if (/^(sampler|subgroup_matrix|binding_array|buffer$)/.test(name)) throw new UnsupportedError(`the type ${name}`);
    throw new CompileError(`'${name}' is not a type.`);
  });
}

/** Whether it is a pointer or a texture, also through aliases. Those take their type from what they are given. */
export function isHandle(body: Body, node: ExpressionElem): boolean {
  const name = nameOf(node) ?? '';
  const alias = body.unit.shader.module.ast.moduleElem.decls.find(
    (other) => other.kind === 'alias' && other.name.ident.originalName === name,
  );
  return alias?.kind === 'alias' ? isHandle(body, alias.typeRef) : /^(ptr$|texture_)/.test(name) && !body.lookUp(name);
}
