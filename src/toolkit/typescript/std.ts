/** The types and functions that `'use gpu'` code can name. The compiler knows each by its tag. */
import { usage } from '../../gpu/errors';

export type f32 = number;
export type i32 = number;
export type u32 = number;

interface Arithmetic<Self> {
  add(other: Self | number): Self;
  sub(other: Self | number): Self;
  mul(other: Self | number): Self;
  div(other: Self | number): Self;
}

type Swizzles<Axis extends string, Scalar> = { readonly [Name in `${Axis}${Axis}`]: Vec2<Scalar> } & {
  readonly [Name in `${Axis}${Axis}${Axis}`]: Vec3<Scalar>;
};

export interface AnyVector {
  x: number;
  y: number;
  [component: number]: number;
}

interface Vector<Name, Self> extends AnyVector, Arithmetic<Self> {
  /** Only for the type checker. */
  readonly type?: Name;
}

interface Vec2<Scalar> extends Vector<[2, Scalar], Vec2<Scalar>>, Swizzles<'x' | 'y', Scalar> {}

interface Vec3<Scalar> extends Vector<[3, Scalar], Vec3<Scalar>>, Swizzles<'x' | 'y' | 'z', Scalar> {
  z: number;
}

interface Vec4<Scalar> extends Vector<[4, Scalar], Vec4<Scalar>>, Swizzles<'x' | 'y' | 'z' | 'w', Scalar> {
  z: number;
  w: number;
}

export type vec2f = Vec2<'f32'>;
export type vec3f = Vec3<'f32'>;
export type vec4f = Vec4<'f32'>;
export type vec2i = Vec2<'i32'>;
export type vec3i = Vec3<'i32'>;
export type vec4i = Vec4<'i32'>;
export type vec2u = Vec2<'u32'>;
export type vec3u = Vec3<'u32'>;
export type vec4u = Vec4<'u32'>;

const TAG = Symbol.for('kernelpad.intrinsic');
const tagged = <Value extends object>(name: string, value: Value) => Object.defineProperty(value, TAG, { value: name });

/** The name of one of this file's functions, or the type of one of its vectors. @internal */
export const tagOf = (value: unknown): string | undefined => (value as { [TAG]?: string } | undefined)?.[TAG];

const onlyInKernels = (name: string) => (): never => {
  throw usage(`${name} works only inside a function that starts with 'use gpu';`);
};

export const f32 = tagged('f32', (value: number | boolean): f32 => Math.fround(Number(value)));
/** Drops the fraction. Inside `'use gpu'`, a float that is out of range gives the nearest end of the range. */
export const i32 = tagged('i32', (value: number | boolean): i32 => Number(value) | 0);
/** Drops the fraction. Inside `'use gpu'`, a float that is out of range gives the nearest end of the range. */
export const u32 = tagged('u32', (value: number | boolean): u32 => Number(value) >>> 0);

/** A vector outside a kernel: a list of numbers, so it can be passed wherever one can. */
class HostVector extends Array<number> {
  static {
    for (const [index, axis] of [...'xyzw'].entries()) {
      Object.defineProperty(HostVector.prototype, axis, {
        get() {
          return this[index];
        },
        set(value) {
          this[index] = value;
        },
      });
    }
    for (const name of ['add', 'sub', 'mul', 'div'])
      Object.defineProperty(HostVector.prototype, name, { value: onlyInKernels(`A vector's ${name}`) });
  }
}

/** @internal */
export const hostVector = (type: string, components: number[]) =>
  tagged(type, Object.assign(new HostVector(), components));

function vectorMaker<Made>(type: string, convert: (value: number) => number) {
  const count = Number(type[3]);
  return tagged(type, (...parts: (number | AnyVector)[]): Made => {
    const given = parts.flat() as number[];
    if (given.length > 1 && given.length !== count)
      throw usage(`${type} needs 0, 1 or ${count} numbers, but got ${given.length}.`);
    const components = Array.from({ length: count }, (_, index) => convert(given[index] ?? given[0] ?? 0));
    return hostVector(type, components) as Made;
  });
}

export const vec2f = vectorMaker<vec2f>('vec2f', f32);
export const vec3f = vectorMaker<vec3f>('vec3f', f32);
export const vec4f = vectorMaker<vec4f>('vec4f', f32);
export const vec2i = vectorMaker<vec2i>('vec2i', i32);
export const vec3i = vectorMaker<vec3i>('vec3i', i32);
export const vec4i = vectorMaker<vec4i>('vec4i', i32);
export const vec2u = vectorMaker<vec2u>('vec2u', u32);
export const vec3u = vectorMaker<vec3u>('vec3u', u32);
export const vec4u = vectorMaker<vec4u>('vec4u', u32);

type Widened<Value> = Value extends number ? number : Value;
type Each = <Value extends number | AnyVector>(value: Value, ...others: (NoInfer<Value> | number)[]) => Widened<Value>;
/** Changes `array[index]` in one step, and gives what it held. */
type Atomic = (array: Int32Array | Uint32Array | number[], index: number, value: number) => number;

const EACH = 'abs ceil clamp cos exp floor fract log max min mix sin sqrt countOneBits'.split(' ');
const OTHERS = 'dot cross length distance normalize atomicAdd atomicMin atomicMax'.split(' ');

export interface Std
  extends Record<'abs' | 'ceil' | 'clamp' | 'cos' | 'exp' | 'floor' | 'fract' | 'log' | 'max' | 'min', Each>,
    Record<'mix' | 'sin' | 'sqrt' | 'countOneBits', Each>,
    Record<'atomicAdd' | 'atomicMin' | 'atomicMax', Atomic> {
  dot<Value extends AnyVector>(a: Value, b: Value): number;
  cross(a: vec3f, b: vec3f): vec3f;
  length(value: vec2f | vec3f | vec4f): f32;
  distance<Value extends vec2f | vec3f | vec4f>(a: Value, b: Value): f32;
  normalize<Value extends vec2f | vec3f | vec4f>(value: Value): Value;
}

/** WGSL's functions that `Math` lacks, or has only for single numbers. For `'use gpu'` code. */
export const std = Object.fromEntries(
  [...EACH, ...OTHERS].map((name) => [name, tagged(`std.${name}`, onlyInKernels(`std.${name}`))]),
) as unknown as Std;
