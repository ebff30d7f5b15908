/** The builtins on whole vectors and matrices, by the formulas of the specification. */
import type { Body, Template } from '../body';
import { NARROW } from '../conversions';
import { literal } from '../literals';
import { makeValue, type Value } from '../operands';
import { binary, componentwise, dot, partsOfValue, sum, unary } from '../operators';
import { matrixType, type Scalar, type Type } from '../types';
import { areAlike, type Builtin, type Builtins, type Family, operands, refuse } from './builtin';

type Formula = (body: Body, ...values: Value[]) => Value;

function formula(takes: (type: Type) => boolean, compute: Formula, family: Family = 'float'): Builtin {
  return [
    compute.length - 1,
    (call) => {
      const { values } = operands(call, family);
      const alike = call.name === 'refract' ? values.slice(0, 2) : values;
      if (!takes(values[0].type) || (alike.length > 1 && !areAlike(alike))) throw refuse(call);
      return compute(call.body, ...values);
    },
  ];
}

const isVector = (type: Type) => type.kind === 'vector';
const isMatrix = (type: Type) => type.kind === 'matrix';
const isNoMatrix = (type: Type) => !isMatrix(type);

function map(body: Body, template: Template, ...values: Value[]): Value {
  const scalar = values[0].type.scalar as Scalar;
  return componentwise(body, (...args) => NARROW[scalar](template(...args)), values, scalar);
}

const length: Formula = (body, v) =>
  isVector(v.type) ? map(body, (x) => `Math.sqrt(${x})`, dot(body, v, v)) : map(body, (x) => `Math.abs(${x})`, v);

function determinant(body: Body, columns: Value[][]): Value {
  const [first, ...rest] = columns;
  if (!rest.length) return first[0];
  const terms = first.map((entry, row) => {
    const minor = rest.map((column) => column.toSpliced(row, 1));
    return binary(body, '*', row % 2 ? unary(body, '-', entry) : entry, determinant(body, minor));
  });
  return sum(body, terms);
}

export const GEOMETRY: Builtins = {
  dot: formula(isVector, dot, 'number'),
  length: formula(isNoMatrix, length),
  distance: formula(isNoMatrix, (body, a, b) => length(body, binary(body, '-', a, b))),
  normalize: formula(isVector, (body, v) => binary(body, '/', v, length(body, v))),
  cross: formula(
    (type) => isVector(type) && type.width === 3,
    (body, a, b) => {
      const turned = ({ type, atoms }: Value, by: number) =>
        makeValue(type, [...atoms.slice(by), ...atoms.slice(0, by)]);
      const product = (by: number) => binary(body, '*', turned(a, by), turned(b, 3 - by));
      return binary(body, '-', product(1), product(2));
    },
  ),
  faceForward: formula(isVector, (body, v, incident, normal) =>
    map(body, (x, side) => `${side} < 0 ? ${x} : -${x}`, v, dot(body, incident, normal)),
  ),
  reflect: formula(isVector, (body, incident, normal) => {
    const twice = binary(body, '*', literal('2'), dot(body, normal, incident));
    return binary(body, '-', incident, binary(body, '*', twice, normal));
  }),
  refract: formula(isVector, (body, incident, normal, ratio) => {
    const cosine = dot(body, normal, incident);
    const k = map(body, (r, c) => `1 - ${r} * ${r} * (1 - ${c} * ${c})`, ratio, cosine);
    const bent: Template = (i, n, r, c, k) => `${k} < 0 ? 0 : ${r} * ${i} - (${r} * ${c} + Math.sqrt(${k})) * ${n}`;
    return map(body, bent, incident, normal, ratio, cosine, k);
  }),
  determinant: formula(
    (type) => type.kind === 'matrix' && type.count === type.element.width,
    (body, matrix) => determinant(body, partsOfValue(matrix).map(partsOfValue)),
  ),
  transpose: formula(isMatrix, (_, matrix) => {
    const columns = partsOfValue(matrix);
    const atoms = columns[0].atoms.flatMap((_, row) => columns.map((column) => column.atoms[row]));
    return makeValue(matrixType(columns[0].type.width, columns.length, matrix.type.scalar as Scalar), atoms);
  }),
};
