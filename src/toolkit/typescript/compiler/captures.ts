/** Records what a compilation read from outside the function, so that it is used again only while all of that holds. */
import { gpuFunctionOf, type Site } from '../handle';
import { tagOf } from '../std';

const MATH_NAMES = new Map(Object.getOwnPropertyNames(Math).map((name) => [Reflect.get(Math, name), `Math.${name}`]));

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

export class Capture {
  readonly #members = new Map<string, Capture>();
  /** Of a `'use gpu'` function, whose members are the names that it captures. */
  readonly site?: Site;
  /** Of a function of the library, the type of a vector, or the class of a list. */
  readonly tag?: string;
  readonly #holder: unknown;
  #elements?: unknown[];

  constructor(
    readonly value: unknown,
    marked: { site: Site; captured: object } | undefined = gpuFunctionOf(value),
  ) {
    this.site = marked?.site;
    this.#holder = marked?.captured ?? value;
    this.tag = tagOf(value) ?? (typeof value === 'function' ? MATH_NAMES.get(value) : undefined);
  }

  member(name: string): Capture {
    const member =
      this.#members.get(name) ?? new Capture((this.#holder as Record<string, unknown> | undefined)?.[name]);
    this.#members.set(name, member);
    return member;
  }

  elements(): unknown[] {
    this.#elements ??= Array.from(this.value as ArrayLike<unknown>);
    return this.#elements;
  }

  holdsFor(value: unknown): boolean {
    if (this.site) {
      const marked = gpuFunctionOf(value);
      return marked?.site === this.site && this.membersHoldIn(marked.captured);
    }
    if (!isObject(this.value))
      return Object.is(this.value, value) && (!this.#members.size || this.membersHoldIn(value as object));
    if (!isObject(value) || value.constructor !== this.value.constructor || tagOf(value) !== this.tag) return false;
    const elements = this.#elements;
    if (elements && (elements.length !== value.length || elements.some((element, k) => element !== value[k])))
      return false;
    return this.membersHoldIn(value);
  }

  membersHoldIn(holder: object): boolean {
    for (const [name, member] of this.#members)
      if (!member.holdsFor((holder as Record<string, unknown> | undefined)?.[name])) return false;
    return true;
  }
}
