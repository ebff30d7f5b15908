/** The names inside one function, and the program that it is a part of. */
import type { AnyNode } from 'acorn';
import { CompileError, type Place } from '../../../wgsl/errors';
import type { Layout } from '../../../wgsl/layout';
import type { Site } from '../handle';
import { type Parsed, parseFunction } from '../source/syntax';
import type { Capture } from './captures';
import { annotatedType, refuse, sameType, supported } from './types';
import type { Code, Reference, Value } from './value';

export interface Variable {
  /** As written, for messages. */
  label: string;
  code: Code;
  type: Layout;
  kind: 'const' | 'let' | 'parameter' | 'captured';
  /** What else is known of a `const`. */
  known?: Partial<Value>;
  /** Of an integer whose type is only a guess from its first value: where it is declared. */
  guessedAt?: AnyNode;
  /** Whether that first value was a constant, which has no sign of its own. */
  loose?: boolean;
  /** What this is a copy of, where JavaScript would have two names for one object. */
  copyOf?: Reference;
  /** The members that have changed in the original since. '' stands for all. */
  stale?: Set<string>;
}

/** A function for one list of argument types. */
export interface Instance {
  name: string;
  label: string;
  parameters: { name: string; type: Layout }[];
  result: Layout;
  body: Code;
  /** Whether it stores to an array of the loop. */
  writes: boolean;
}

/** Thrown when something is learnt that changes code already written. */
export class StartOver extends Error {}

export class Unit {
  readonly instances: Instance[] = [];
  readonly instancesOf = new Map<Capture, Map<string, Instance>>();
  readonly calling: Site[] = [];
  readonly tables: { name: string; label: string; type: Layout; numbers: number[] }[] = [];
  readonly types = new Map<string, Layout>();
  /** The loop's arguments that are stored to. */
  readonly written = new Set<number>();

  /** `atomic` has the arguments that atomic functions are used on. */
  constructor(readonly atomic: Set<number>) {}

  /** Lets the generator find a type by its name. */
  note(type: Layout): void {
    if (type.kind === 'scalar' || type.kind === 'vector') return;
    const known = this.types.get(type.name);
    if (known && !sameType(known, type)) refuse(`Two different structs are named ${type.name}. Rename one.`);
    if (known) return;
    this.types.set(type.name, type);
    for (const part of type.kind === 'struct' ? type.members.map(({ layout }) => layout) : [type.element])
      this.note(part);
  }
}

const parsed = new WeakMap<Site, Parsed>();

function parsedOf(site: Site): Parsed {
  if (!parsed.has(site)) parsed.set(site, parseFunction(site.text));
  return parsed.get(site) as Parsed;
}

export class Scope {
  readonly site: Site;
  readonly variables: Variable[] = [];
  #blocks = [new Map<string, Variable>()];
  /** Every variable that was read, in order. */
  readonly reads: Variable[] = [];
  /** Counts what may fail or store, and so must not run in a branch that is not taken. */
  risks = 0;
  stores = 0;
  readonly returned: Value[] = [];

  /** `settled` has the types that earlier attempts found for guessed variables, and for the result under the body. */
  constructor(
    readonly unit: Unit,
    readonly capture: Capture,
    readonly settled = new Map<AnyNode, Layout>(),
  ) {
    this.site = capture.site as Site;
  }

  get node() {
    return parsedOf(this.site).node;
  }

  placeOf(node: AnyNode): Place {
    return { file: this.site.file, line: this.site.line + (node.loc?.start.line ?? 1) - 1 };
  }

  /** A place, as arguments in the CPU's code. */
  at(node: AnyNode): string {
    return JSON.stringify(Object.values(this.placeOf(node))).slice(1, -1);
  }

  /** Makes the WGSL of the statements that follow name this line. */
  lineMark(node: AnyNode): Code {
    const { file, line } = this.placeOf(node);
    return { cpu: '', gpu: `$line(${JSON.stringify(`${file}:${line}`)});` };
  }

  textOf({ start, end }: AnyNode): string {
    const { shift } = parsedOf(this.site);
    return this.site.text.slice(start + shift, end + shift).replace(/\s+/g, ' ');
  }

  /** Gives the line of `node` to a refusal that has none yet. */
  within<Result>(node: AnyNode, check: () => Result): Result {
    try {
      return check();
    } catch (error) {
      if (error instanceof CompileError && !error.file) throw new CompileError(error.message, this.placeOf(node));
      throw error;
    }
  }

  annotationOf(node: AnyNode): string | undefined {
    return this.site.types[node.end + parsedOf(this.site).shift];
  }

  typeNamed(annotation = ''): Layout | undefined {
    const type = annotatedType(annotation, (name) => {
      const named = this.capture.member(name);
      // The layouts of a WGSL file are new objects when it changes, and so are their lists of members.
      const isStruct = named.member('kind').value === 'struct' && named.member('members').elements();
      return isStruct ? supported(named.value as Layout) : undefined;
    });
    if (type) this.unit.note(type);
    return type;
  }

  find(name: string): Variable | undefined {
    return this.#blocks.findLast((block) => block.has(name))?.get(name);
  }

  declare(label: string, details: Omit<Variable, 'label' | 'code'>): Variable {
    const base = label.replace(/[^A-Za-z0-9_]/g, 'x').replace(/^_+/, 'x');
    let name = base;
    for (let k = 2; this.variables.some(({ code }) => code.gpu === name); k++) name = `${base}${k}`;
    const variable = { label, code: { cpu: `_${name}`, gpu: name }, ...details };
    this.variables.push(variable);
    this.#blocks.at(-1)?.set(label, variable);
    return variable;
  }

  block<Result>(check: () => Result): Result {
    this.#blocks.push(new Map());
    const result = check();
    this.#blocks.pop();
    return result;
  }
}
