/** The types of `'use gpu'` code are WGSL's layouts, with three that have none. */
import { CompileError } from '../../../wgsl/errors';
import {
  arrayLayout,
  type Layout,
  namedLayout,
  type Scalar,
  type ScalarLayout,
  type SequenceLayout,
  sameLayout,
  scalarLayout,
  vectorLayout,
} from '../../../wgsl/layout';

export const F32 = scalarLayout('f32');
export const I32 = scalarLayout('i32');
export const U32 = scalarLayout('u32');
export const BOOL: ScalarLayout = { ...U32, name: 'bool', scalar: 'bool' as Scalar };
export const VOID: ScalarLayout = { ...U32, name: 'nothing', scalar: 'void' as Scalar };
/** What arithmetic on an i32 and a u32 gives: the 32 bits are certain, but not whether they have a sign. */
export const BITS: ScalarLayout = { ...U32, name: 'a mix of i32 and u32' };

/** An array that was passed to a loop. `binding` is its place among the loop's arguments. */
export interface BufferType extends SequenceLayout {
  binding: number;
}

/** Its line is added by whatever knows the node. */
export function refuse(message: string): never {
  throw new CompileError(message);
}

export const isBuffer = (type: Layout): type is BufferType => 'binding' in type;
export const isVector = (type: Layout): type is SequenceLayout & { count: number } => type.kind === 'vector';
export const isFloat = (type: Layout) => type.name === 'f32';
export const isInteger = (type: Layout) => type.name === 'i32' || type.name === 'u32' || type === BITS;
export const isNumber = (type: Layout) => isFloat(type) || isInteger(type);
export const sameType = (a: Layout, b: Layout) => a.name === b.name && sameLayout(a, b);

/** Of a vector or a single number. */
export const scalarOf = (type: Layout) => (isVector(type) ? type.element : type) as ScalarLayout;

export const vectorOf = (count: number, scalar: ScalarLayout) => vectorLayout(count, scalar.scalar);

export const fits = (value: number, { scalar }: ScalarLayout) => value === (scalar === 'i32' ? value | 0 : value >>> 0);

/** Refuses f16, matrices and the packed integers, wherever they are inside a type. */
export function supported<Type extends Layout>(type: Type): Type {
  if (type.kind === 'matrix' || (type.kind === 'scalar' && !isNumber(type) && type !== BOOL))
    refuse(`${type.name} is not supported in a 'use gpu' function. Use f32, i32, u32 or their vectors.`);
  if (type.kind === 'struct') for (const member of type.members) supported(member.layout);
  if (type.kind === 'array' || type.kind === 'vector') supported(type.element);
  return type;
}

export const ELEMENTS: Record<string, ScalarLayout> = { Float32Array: F32, Int32Array: I32, Uint32Array: U32 };

/** Undefined for `number`, and for whatever else leaves the type to the value. */
export function annotatedType(
  annotation: string,
  structNamed: (name: string) => Layout | undefined,
): Layout | undefined {
  const name = annotation.replace(/^readonly\s+|<ArrayBuffer\w*>$/g, '');
  if (name === 'boolean') return BOOL;
  if (/^([fiu]32|vec[234][fiu])$/.test(name)) return namedLayout(name);
  if (Object.hasOwn(ELEMENTS, name)) return arrayLayout(ELEMENTS[name]);
  if (!name.endsWith('[]')) return structNamed(name);
  const element = annotatedType(name.slice(0, -2), structNamed);
  // The lengths of nested arrays come with the value.
  return element && element.kind !== 'array' ? arrayLayout(element) : undefined;
}

/** For a number whose annotation gave no type. Guessing one could lose what its author meant to keep. */
export function refuseUnknownAnnotation(annotation: string | undefined): void {
  if (annotation && annotation !== 'number')
    refuse(
      `What ${annotation} stands for cannot be told here. Write f32, i32 or u32, or an alias of one in this file.`,
    );
}
