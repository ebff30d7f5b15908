/** Writes layouts back as WGSL types. */
import { type Layout, roundUp, type StructLayout } from '../layout';

export class TypeNames {
  readonly declarations: string[] = [];
  usesHalves = false;
  /** By name and members, so that a struct that two files import is one type. */
  readonly #structs = new Map<string, string>();

  /** `rename` gets a struct's name, and how many came before it. */
  constructor(private readonly rename: (name: string, index: number) => string) {}

  of(layout: Layout): string {
    if (layout.kind === 'struct') return this.#struct(layout);
    this.usesHalves ||= layout.name === 'f16' || layout.name.endsWith('h');
    if (layout.kind !== 'array') return layout.name;
    return `array<${this.of(layout.element)}${layout.count === undefined ? '' : `, ${layout.count}`}>`;
  }

  #struct({ name, members, size, align }: StructLayout): string {
    const fields = members.map((member, i) => {
      const next = members[i + 1];
      const room = (next?.offset ?? size) - member.offset;
      const natural = roundUp(member.offset + member.layout.size, next?.layout.align ?? align) - member.offset;
      const isAligned = i > 0 || members.some(({ layout }) => layout.align === align);
      const attributes = (isAligned ? '' : `@align(${align}) `) + (room === natural ? '' : `@size(${room}) `);
      return `${attributes}${member.name}: ${this.of(member.layout)}`;
    });
    const body = `{ ${fields.join(', ')} }`;
    let written = this.#structs.get(name + body);
    if (!written) {
      written = this.rename(name, this.#structs.size);
      this.#structs.set(name + body, written);
      this.declarations.push(`struct ${written} ${body}`);
    }
    return written;
  }
}
