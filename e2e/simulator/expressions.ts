/**
 * Random WGSL expressions whose values every conforming device agrees on. Floats are kept to multiples of a quarter
 * from -4 to 4, on which arithmetic is exact; what may be rounded is made by `inexact` and feeds nothing else.
 */
export const SCALARS = ['u32', 'i32', 'f32', 'bool'];
export const vector = (count, scalar) => (count === 1 ? scalar : `vec${count}<${scalar}>`);
export const matrix = (columns, rows) => `mat${columns}x${rows}<f32>`;

export const STRUCTS = {
  Inner: { a: 'vec3<f32>', b: 'u32', m: 'mat2x3<f32>' },
  Outer: { k: 'i32', inner: 'Inner', list: 'array<vec2<u32>, 3>', v: 'vec4<i32>' },
};

export function shapeOf(type) {
  const [, count, scalar] = /^vec(\d)<(.*)>$/.exec(type) ?? [];
  if (count) return { kind: 'vector', count: Number(count), scalar, element: scalar };
  const [, columns, rows] = /^mat(\d)x(\d)/.exec(type) ?? [];
  if (columns)
    return { kind: 'matrix', count: Number(columns), rows: Number(rows), element: vector(Number(rows), 'f32') };
  const [, element, length] = /^array<(.*), (\d+)>$/.exec(type) ?? [];
  if (element) return { kind: 'array', count: Number(length), element };
  return STRUCTS[type] ? { kind: 'struct', members: STRUCTS[type] } : { kind: 'scalar', count: 1, scalar: type };
}

const tame = (type, text) => `(floor(clamp(${text}, ${type}(-4), ${type}(4)) * 4) / 4)`;

export class Expressions {
  /** `{ text, type, writable }` */
  variables = [];
  /** `{ name, parameters, returns }`, without side effects. */
  functions = [];
  /** By matrix type, the function that keeps its values exact. */
  tamed = new Map();

  constructor(random) {
    this.random = random;
  }

  below = (count) => Math.floor(this.random() * count);
  pick = (list) => list[this.below(list.length)];
  /** Runs one of the choices that are not false. */
  choose = (...choices) => this.pick(choices.filter(Boolean))();

  numericType = (scalars = SCALARS.slice(0, 3)) => vector(this.pick([1, 1, 2, 3, 4]), this.pick(scalars));

  anyType() {
    return this.choose(
      () => this.numericType(SCALARS),
      () => this.numericType(),
      () => this.numericType(),
      () => matrix(2 + this.below(3), 2 + this.below(3)),
      () => this.pick([...Object.keys(STRUCTS), `array<${this.numericType(SCALARS)}, 3>`, 'array<array<i32, 2>, 2>']),
    );
  }

  literal(scalar) {
    if (scalar === 'bool') return this.pick(['true', 'false']);
    if (scalar === 'f32') return this.pick(['0.25', '-1.5f', '2', '3.', '.5', '0x1.8p1', '-75e-2', '1f']);
    if (scalar === 'i32') return this.pick(['1', '-1', '7i', '-13', '0x7fffffff', 'i32(-2147483648)', '(LIMIT - 300)']);
    return this.pick(['1', '3u', '255', '0x80000000', '0xffffffffu', '65537u', 'LIMIT', 'SCALE']);
  }

  /** Each way to reach a part of this type inside a variable. */
  #paths(type, wanted, depth, write) {
    const shape = shapeOf(type);
    const found = type === wanted ? [write] : [];
    for (const [name, member] of Object.entries(shape.members ?? {}))
      found.push(...this.#paths(member, wanted, depth, () => `${write()}.${name}`));
    if (!shape.element) return found;
    const step = () =>
      this.choose(
        () => `[${this.below(shape.count)}]`,
        depth > 0 && (() => `[${this.pick(['', 'i32'])}(${this.of('u32', depth - 1)} % ${shape.count})]`),
        shape.kind === 'vector' && (() => `.${this.pick(['xyzw', 'rgba'])[this.below(shape.count)]}`),
      );
    return [...found, ...this.#paths(shape.element, wanted, depth, () => write() + step())];
  }

  /** Undefined if no variable has such a part. */
  place(type, depth, takes = () => true) {
    const options = this.variables.filter(takes).map((one) => this.#paths(one.type, type, depth, () => one.text));
    return this.pick(this.pick(options.filter((paths) => paths.length)) ?? [])?.();
  }

  /** Never a constant expression, in which an overflow or a division by zero would be an error. */
  of(type, depth) {
    const shape = shapeOf(type);
    const sub = (other = type) => this.of(other, depth - 1);
    const place = (depth <= 0 || this.below(4) === 0) && this.place(type, depth);
    if (place) return place;
    const fn = depth > 0 && this.below(3) === 0 && this.pick(this.functions.filter(({ returns }) => returns === type));
    if (fn) return `${fn.name}(${fn.parameters.map((parameter) => sub(parameter))})`;
    if (shape.kind === 'struct') return `${type}(${Object.values(shape.members).map((member) => sub(member))})`;
    if (shape.kind === 'scalar' && depth <= 0) return `${type}(l % 4)`;
    if (shape.kind === 'array' || depth <= 0 || (shape.element && this.below(5) === 0)) {
      const name = this.pick([type, type.replace(/<.*/, '')]);
      return `${name}(${Array.from({ length: shape.count }, () => sub(shape.element))})`;
    }
    if (shape.kind === 'matrix') return this.#matrix(type, shape, sub);
    const like = (scalar) => vector(shape.count, scalar);
    const letters = (count) => Array.from({ length: shape.count }, () => 'xyzw'[this.below(count)]).join('');
    const other = () => this.choose(sub, () => `${type}(${this.literal(shape.scalar)})`);
    const own = () =>
      this[shape.scalar === 'bool' ? 'logical' : shape.scalar === 'f32' ? 'float' : 'integer'](type, shape, {
        sub,
        like,
        other,
      });
    return this.choose(
      own,
      own,
      own,
      own,
      () => `select(${sub()}, ${other()}, ${sub(this.pick(['bool', like('bool')]))})`,
      () => `${sub(vector(4, shape.scalar))}.${letters(4)}`,
      shape.count > 2 && (() => `${type}(${sub(shape.scalar)}, ${sub(vector(shape.count - 1, shape.scalar))})`),
      () => `${type}(TABLE_${shape.scalar}[${sub('u32')} % 4])`,
    );
  }

  #matrix(type, { count, rows, element }, sub) {
    const inner = 2 + this.below(3);
    const exact = this.choose(
      () => `${sub()} ${this.pick(['+', '-'])} ${sub()}`,
      () => `${sub('f32')} * ${sub()}`,
      () => `${sub(matrix(inner, rows))} * ${sub(matrix(count, inner))}`,
      () => `transpose(${sub(matrix(rows, count))})`,
    );

    const columns = Array.from({ length: count }, (_, i) => tame(element, `m[${i}]`));
    this.tamed.set(type, `fn tame${count}x${rows}(m: ${type}) -> ${type} { return ${type}(${columns}); }`);
    return `tame${count}x${rows}(${exact})`;
  }

  /** Operators of every level, with no parentheses but those around it all. */
  #chain(sub) {
    const joined = (operators, part) =>
      Array.from({ length: 1 + this.below(3) }, part).reduce((a, b) => `${a} ${this.pick(operators)} ${b}`);
    const operand = () => this.of('u32', 0);
    const side = () =>
      this.below(5) ? joined(['+', '-'], () => joined(['*', '/', '%'], operand)) : `${operand()} << l`;
    const test = () => (this.below(4) ? `${side()} ${this.pick(['<', '>=', '==', '!='])} ${side()}` : sub());
    return `(${joined([this.pick(['&&', '||'])], test)})`;
  }

  logical(_, { count }, { sub, like, other }) {
    const compared = like(this.pick(SCALARS.slice(0, 3)));
    const compare = () => `((${sub(compared)}) ${this.pick(['<', '<=', '>', '>=', '==', '!='])} (${sub(compared)}))`;
    return this.choose(
      compare,
      compare,
      count === 1 && (() => this.#chain(sub)),
      count === 1 && (() => this.#chain(sub)),
      () => `(!${sub()})`,
      () => `(${sub()} ${this.pick(['&', '|', '==', '!='])} ${other()})`,
      () => `${like('bool')}(${sub(compared)})`,
      count === 1 && (() => `(${sub()} ${this.pick(['&&', '||'])} ${sub()})`),
      count === 1 && (() => `${this.pick(['all', 'any'])}(${sub(this.numericType(['bool']))})`),
    );
  }

  integer(type, { count, scalar }, { sub, like, other }) {
    const signed = scalar === 'i32';
    const letter = signed ? 'I' : 'U';
    const bits = () => `${sub('u32')} % 40, ${sub('u32')} % 40`;
    const unary =
      'abs countOneBits countLeadingZeros countTrailingZeros firstLeadingBit firstTrailingBit reverseBits ~';
    const operator = () => this.pick(['+', '-', '*', '/', '%']);
    return this.choose(
      () =>
        `(${sub()} ${operator()} ${this.choose(
          sub,
          () => sub(scalar),
          () => this.literal(scalar),
        )})`,
      () => `(${this.literal(scalar)} ${operator()} ${sub()})`,
      () => `(${sub()} + ${sub()} * ${sub()} - ${sub()} - ${other()})`,
      () => `(${sub()} ${this.pick(['&', '|', '^'])} ${other()})`,
      () => `(${sub()} ${this.pick(['<<', '>>'])} ${sub(like('u32'))})`,
      () => `(${this.pick([...unary.split(' '), ...(signed ? ['-', 'sign'] : [])])}(${sub()}))`,
      () => `${this.pick(['min', 'max'])}(${sub()}, ${other()})`,
      () => `clamp(${sub()}, ${type}(2), max(${sub()}, ${type}(2)))`,
      () => `extractBits(${sub()}, ${bits()})`,
      () => `insertBits(${sub()}, ${other()}, ${bits()})`,
      () => `${type}(${sub(like(this.pick(SCALARS)))})`,
      () => `${type}(${sub(like('f32'))} * 0x1p30)`,
      () => `bitcast<${type}>(${this.pick([sub(like(signed ? 'u32' : 'i32')), `${sub(like('f32'))} + 5`])})`,
      signed && (() => `frexp(${sub(like('f32'))} + 5).exp`),
      count === 4 && (() => `unpack4x${letter}8(${sub('u32')})`),
      count === 1 && (() => `dot(${sub(vector(3, scalar))}, ${sub(vector(3, scalar))})`),
      count === 1 && (() => `dot4${letter}8Packed(${sub('u32')}, ${sub('u32')})`),
      type === 'u32' &&
        (() =>
          this.choose(
            () => `pack4xI8${this.pick(['', 'Clamp'])}(${sub(vector(4, 'i32'))})`,
            () => `pack4xU8${this.pick(['', 'Clamp'])}(${sub(vector(4, 'u32'))})`,
            () => `pack2x16float(${sub(vector(2, 'f32'))} + 5)`,
            // The offset keeps clear of ties, which devices round either way.
            () => `pack4x8${this.pick(['u', 's'])}norm(${sub(vector(4, 'f32'))} / 2 + 0x1p-10)`,
            () => `pack2x16${this.pick(['u', 's'])}norm(${sub(vector(2, 'f32'))} / 2 + 0x1p-20)`,
          )),
    );
  }

  float(type, { count }, { sub, like, other }) {
    const size = 2 + this.below(3);
    const exact = this.choose(
      () =>
        `${sub()} ${this.pick(['+', '-', '*'])} ${this.choose(
          sub,
          () => sub('f32'),
          () => this.literal('f32'),
        )}`,
      () => `${sub()} ${this.pick(['/', '%'])} ${this.pick(['2', '-0.5'])}`,
      () =>
        `${this.pick(['-', 'abs', 'sign', 'floor', 'ceil', 'round', 'trunc', 'fract', 'saturate', 'quantizeToF16'])}(${sub()})`,
      () => `${this.pick(['min', 'max', 'step'])}(${sub()}, ${other()})`,
      () => `${this.pick(['fma', 'mix'])}(${sub()}, ${other()}, ${sub()})`,
      () => `${type}(${sub(like(this.pick(['u32', 'i32', 'bool'])))})`,
      () => `ldexp(${sub()}, ${sub(like('i32'))} % 3)`,
      () => `modf(${sub()}).${this.pick(['fract', 'whole'])}`,
      () => `frexp(${sub()} + 5).fract * 4`,
      count === 1 && (() => `dot(${sub(vector(size, 'f32'))}, ${sub(vector(size, 'f32'))})`),
      count === 1 && (() => `determinant(${sub(matrix(size, size))})`),
      count === 2 && (() => `unpack2x16float((${sub('u32')} & 0x87ff87ff) | 0x38003800)`),
      count === 3 && (() => `cross(${sub()}, ${sub()})`),
      count > 1 && (() => `${sub(matrix(size, count))} * ${sub(vector(size, 'f32'))}`),
      count > 1 && (() => `${sub(vector(size, 'f32'))} * ${sub(matrix(count, size))}`),
      count > 1 && (() => this.pick([`reflect(${sub()}, ${sub()})`, `faceForward(${sub()}, ${sub()}, ${sub()})`])),
    );
    return tame(type, exact);
  }

  /** A vec4f that devices agree on to about three digits. */
  inexact() {
    const v = () => this.of('vec4<f32>', 1);
    const word = () => this.of('u32', 1);
    return this.choose(
      () => `${this.pick(['sin', 'cos', 'tan', 'asin', 'acos', 'atanh'])}(${v()} / 5)`,
      () => `${this.pick(['atan', 'sinh', 'cosh', 'tanh', 'asinh', 'exp', 'exp2', 'degrees', 'radians'])}(${v()})`,
      () => `${this.pick(['log', 'log2', 'sqrt', 'inverseSqrt', 'acosh', 'normalize'])}(${v()} + 5.5)`,
      () => `${this.pick(['pow', 'atan2'])}(${v()} + 5, ${v()} + 0.125)`,
      () => `${v()} / (${v()} + 5)`,
      () => `smoothstep(${v()} - 5, ${v()} + 5, ${v()})`,
      () => `vec4f(length(${v()}), distance(${v()}, ${v()}), length(${v()}.x), distance(${v()}.y, 1))`,
      () => `refract(${v()}, ${v()}, ${v()}.x)`,
      () => `unpack4x8${this.pick(['u', 's'])}norm(${word()})`,
      () => `vec4f(unpack2x16unorm(${word()}), unpack2x16snorm(${word()}))`,
    );
  }

  /** A constant expression of abstract numbers, some of which only 64 bits can hold. */
  abstract(depth) {
    if (!depth) return this.pick(['3', '-7', '0xff', '100000', 'LIMIT', '2', '5000000000']);
    const sub = () => this.abstract(depth - 1);
    return this.choose(
      () => `(${sub()} ${this.pick(['+', '-', '&', '|', '^'])} ${sub()})`,
      () => `((${sub()} % 1000000) * (${sub()} % 1000000))`,
      () => `(${sub()} ${this.pick(['/', '%'])} (${sub()} | 1))`,
      () => `((${sub()} % 1024) ${this.pick(['<<', '>>'])} ${this.below(32)})`,
      () => `${this.pick(['min', 'max'])}(${sub()}, ${this.pick(['abs', 'sign', '-', '~'])}(${sub()}))`,
      () => `select(${sub()}, ${sub()}, (${sub()} * 0.5) < (sqrt(2) + ${sub()}))`,
      () => `dot(vec2(${sub()}, 2) % 1000, array(vec2(1, ${sub()}), vec2(3))[${this.below(2)}] % 1000)`,
    );
  }
}
