/**
 * The JavaScript of one function, as it is written. In it, `L` is the lane, `P` the start of that lane's own memory,
 * `m` the `Machine`, and `T` the trails: `T[D]` is the first entry that belongs to this function.
 */
import { CompileError } from '../../wgsl/errors';
import { withNumbers } from '../runtime/numbers';
import { type Atom, isKnown, js, type Operand } from './operands';
import type { Scalar } from './types';
import type { Meaning, Named, Span, Unit } from './unit';

/** JavaScript for one scalar. Its arguments are names or literals, so it may repeat them. */
export type Template = (...args: string[]) => string;

const evaluateText = withNumbers<(text: string) => Atom>('text', 'return eval(text);');

function fold(text: string): Atom {
  let result: Atom = Number.NaN;
  try {
    result = evaluateText(text);
  } catch (error) {
    // A bigint was divided by zero, or grew without bound.
    if (!(error instanceof RangeError)) throw error;
  }
  const fits = typeof result === 'bigint' ? BigInt.asIntN(64, result) === result : Number.isFinite(Number(result));
  if (fits) return result;
  throw new CompileError('This constant expression overflows, or has no value.');
}

export class Body {
  readonly lines: string[] = [];
  /** How many of each have been written, here or in what is called. Loops compare them before and after. */
  readonly seen = { waits: 0, barriers: 0, collectives: 0, marks: 0, loops: 0 };
  /** Each assignment to a `var` that is held in JavaScript variables. */
  readonly assignments: { name: string; scalar: Scalar }[] = [];
  /** Entries of the trail that the loops around this point hold, and the most that any point needs. */
  level = 0;
  depth = 0;
  #scopes: Map<string, Operand>[] = [new Map()];
  readonly #used = { t: 0, v: 0 };
  /** The temporaries that the statements around an inlined call still need. */
  #held = 0;
  readonly #names = new Set<string>();

  constructor(readonly unit: Unit) {}

  /** Gives the line's index. */
  emit(line: string): number {
    return this.lines.push(line) - 1;
  }

  /** Names are reused, because a generator saves every one that it has. */
  #fresh(pool: 't' | 'v', text: string): string {
    const name = `${pool}${this.#used[pool]++}`;
    this.#names.add(name);
    this.emit(`${name} = ${text};`);
    return name;
  }

  /** Lasts until the next statement. */
  temporary(text: string): string {
    return this.#fresh('t', text);
  }

  /** Lasts until the end of the block. */
  variable(text: string): string {
    return this.#fresh('v', text);
  }

  /** Lasts for the whole function, and starts at 0. */
  counter(name: string): string {
    this.#names.add(name);
    return name;
  }

  startStatement(): void {
    this.#used.t = this.#held;
  }

  /** Computes now if it can, and otherwise at run time. */
  apply(template: Template, ...atoms: Atom[]): Atom {
    const text = template(...atoms.map(js));
    return atoms.every(isKnown) ? fold(text) : this.temporary(text);
  }

  /** Puts `site` at the end of the lane's trail, and gives that entry's index. */
  mark(site: number, beyond = 0): string {
    this.seen.marks++;
    this.depth = Math.max(this.depth, this.level + 1 + beyond);
    this.emit(`T[D + ${this.level}] = ${site};`);
    return `D + ${this.level}`;
  }

  /** Hands the lane back to the scheduler. */
  wait(span: Span, kind: 'barrier' | 'subgroup' | 'statement'): number {
    const site = this.unit.site(span, { kind });
    this.seen.waits++;
    if (kind === 'barrier') this.seen.barriers++;
    if (kind !== 'statement') this.seen.collectives++;
    this.emit(`yield ${this.mark(site)};`);
    return site;
  }

  observe(event: 'access' | 'branch', site: number, detail: string): void {
    this.emit(`m.${event}(L, ${this.mark(site)}, ${detail});`);
  }

  scoped(compile: () => void): void {
    const variables = this.#used.v;
    this.#scopes.push(new Map());
    compile();
    this.#scopes.pop();
    this.#used.v = variables;
  }

  /** For an inlined function, which sees none of the names here. */
  apart(compile: () => void): void {
    const [scopes, held] = [this.#scopes, this.#held];
    [this.#scopes, this.#held] = [[], this.#used.t];
    this.scoped(compile);
    this.startStatement();
    [this.#scopes, this.#held] = [scopes, held];
  }

  declare(name: string, operand: Operand): void {
    const scope = this.#scopes[this.#scopes.length - 1];
    if (scope.has(name)) throw new CompileError(`'${name}' is declared twice.`);
    scope.set(name, operand);
  }

  lookUp(name: string): Meaning | undefined {
    return this.#scopes.findLast((scope) => scope.has(name))?.get(name) ?? this.unit.global(name);
  }

  inScope(): Named[] {
    const visible = new Map(this.#scopes.flatMap((scope) => [...scope]));
    return [...visible].map(([name, operand]) => ({ name, operand }));
  }

  text(): string {
    return [...[...this.#names].map((name) => `var ${name} = 0;`), ...this.lines].join('\n');
  }
}
