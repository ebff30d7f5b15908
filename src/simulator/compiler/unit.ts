/** What is gathered while one entry point is compiled: its sites, its memory and its functions. */
import { CompileError, type Place } from '../../wgsl/errors';
import { roundUp } from '../../wgsl/layout';
import { textOf } from '../../wgsl/parse';
import type { Shader } from '../../wgsl/shader';
import type { FnElem } from '../../wgsl/tree';
import { UnsupportedError } from '../errors';
import type { AccessSite, CompileOptions, PlainSite, Site } from '../interface';
import { type AccessKind, accessKey, type Watched } from '../races/keys';
import type { Fence } from '../runtime/barriers';
import type { SubgroupCall } from '../runtime/subgroups';
import type { Body } from './body';
import type { Address, Atom, InMemory, Operand, Root } from './operands';
import type { Type } from './types';

export interface Span {
  start: number;
  end: number;
}

/** A function, compiled for the variables that its pointer and texture arguments lead to. */
export interface Instance {
  id: string;
  seen: Body['seen'];
  /** How much of an invocation's trail it needs. */
  depth: number;
  returns?: Type;
  /** Where a result of several scalars is left. */
  result?: InMemory;
  /** Writes it into a caller, if it is small. */
  inline?(caller: Body, args: Operand[]): Operand | undefined;
}

export type Meaning = Operand | { form: 'type'; type: Type } | { form: 'function'; fn: FnElem };

export interface Named {
  name: string;
  operand: Operand;
}

const rootOf = (id: string, space: Root['space']): Root => ({
  id,
  space,
  name: space,
  writable: true,
  base: 0,
  actions: new Set(),
});

export abstract class Unit {
  readonly sites: Site[] = [];
  readonly functions: string[] = [];
  readonly bindings: Root[] = [];
  readonly workgroupVariables: Root[] = [];
  readonly privateVariables: Named[] = [];
  /** By statement site, when stepping. */
  readonly scopes = new Map<number, Named[]>();
  readonly subgroupCalls = new Map<number, SubgroupCall>();
  /** By barrier site, the memory that it orders. */
  readonly fences = new Map<number, Fence>();
  readonly watched: Watched[] = [];
  readonly tables: { offset: number; type: Type; atoms: Atom[] }[] = [];
  readonly own = rootOf('p', 'private');
  readonly constant = rootOf('c', 'constant');
  readonly bytes = { private: 0, constant: 0, workgroup: 0 };
  readonly hasHalves: boolean;
  readonly #lineStarts: number[];
  readonly #places = new Map<number, Place>();

  constructor(
    readonly shader: Shader,
    readonly options: CompileOptions & { subgroupSize: number },
  ) {
    this.#lineStarts = [0, ...Array.from(shader.code.matchAll(/\n/g), ({ index }) => index + 1)];
    this.hasHalves = shader.extensions.includes('f16');
  }

  /** What a name means at module scope. */
  abstract global(name: string): Meaning | undefined;
  abstract parameterTypes(fn: FnElem): (Type | undefined)[];
  abstract instantiate(fn: FnElem, args: Operand[]): Instance;

  need(extension: string): void {
    if (!this.shader.extensions.includes(extension))
      throw new CompileError(`This needs \`enable ${extension};\` at the top of the file.`);
  }

  /** One object for each line as it was written. */
  placeOf({ start }: Span): Place {
    const line = this.#lineStarts.findLastIndex((lineStart) => lineStart <= start) + 1;
    const known = this.#places.get(line);
    if (known) return known;
    // Several lines of generated code can come from one that was written.
    const found = this.shader.locate(line);
    const place = [...this.#places.values()].find((other) => other.line === found.line && other.file === found.file);
    this.#places.set(line, place ?? found);
    return place ?? found;
  }

  site(span: Span, details: Pick<PlainSite, 'kind'> | Omit<AccessSite, keyof Place | keyof Span | 'text'>): number {
    const { start, end } = span;
    return (
      this.sites.push({ ...this.placeOf(span), start, end, text: textOf(this.shader.module, span), ...details }) - 1
    );
  }

  /** The number by which the race check knows accesses of one kind to one variable on one line. */
  watch(span: Span, root: Root, kind: AccessKind): number {
    const place = this.placeOf(span);
    const known = this.watched.findIndex((other) => other.place === place && other.root === root);
    return accessKey(known < 0 ? this.watched.push({ place, root }) - 1 : known, kind);
  }

  /** There is no recursion in WGSL, so every variable can have a fixed place. */
  reserve(space: keyof Unit['bytes'], type: Type): number {
    const offset = roundUp(this.bytes[space], Math.max(4, type.layout.align));
    this.bytes[space] = roundUp(offset + type.layout.size, 4);
    return offset;
  }

  /** A place in the invocation's own memory. */
  slot(form: InMemory['form'], type: Type): InMemory {
    return { form, type, root: this.own, dynamic: 'P', offset: this.reserve('private', type) };
  }

  table(type: Type, atoms: Atom[]): Address {
    let table = this.tables.find((other) => other.atoms === atoms && other.type.name === type.name);
    if (!table) {
      table = { offset: this.reserve('constant', type), type, atoms };
      this.tables.push(table);
    }
    return { root: this.constant, offset: table.offset };
  }

  /** Gives an error that has no place yet the place of `span`. */
  at<Result>(span: Span, compile: () => Result): Result {
    try {
      return compile();
    } catch (error) {
      const isOurs = error instanceof CompileError || error instanceof UnsupportedError;
      throw isOurs && !error.file ? Object.assign(error, this.placeOf(span)) : error;
    }
  }
}
