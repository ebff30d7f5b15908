/** One generated kernel as it is put together: its declarations, and the values to run it with. */
import type { Size } from '../../gpu/arguments';
import { GpuArray } from '../../gpu/array';
import { BINDING_ALIGNMENT } from '../../gpu/backend';
import { kernelsOf } from '../../gpu/kernel';
import { arrayLayout, type Layout, roundUp, sameLayout, scalarLayout, widened } from '../../wgsl/layout';
import type { Reference } from '../../wgsl/operators/fragment';
import { TypeNames } from '../../wgsl/operators/type-names';
import type { Constants } from '../../wgsl/reflect';
import type { Call } from '../call';
import type { Job } from '../job';
import { generatedShader, marked } from './generated';

export const U32 = scalarLayout('u32');
export const F32 = scalarLayout('f32');

interface Storage {
  name: string;
  type: string;
  value: unknown;
  written: boolean;
}

const holdsArray = (layout: Layout): boolean =>
  layout.kind === 'array' ||
  (layout.kind === 'struct' &&
    layout.members.some((member) => member.layout.kind === 'array' || member.layout.kind === 'struct'));

const isSameRange = (a: GpuArray, b: GpuArray) =>
  a.memory === b.memory && a.byteOffset === b.byteOffset && a.byteLength === b.byteLength;

/** The user's names all get a suffix, so they cannot clash with each other or with a block's own. */
export class KernelText {
  readonly #types = new TypeNames((name, index) => `${name}_t${index}`);
  readonly #extensions = new Set<string>();
  readonly #storage: Storage[] = [];
  readonly #fields: string[] = [];
  readonly #uniforms: Record<string, unknown> = {};
  readonly #constants: Constants = {};
  readonly #declarations: string[] = [];
  readonly #functions = new Map<Call, string>();
  #inPlace?: { name: string; array: GpuArray };
  #suffixes = 0;

  constructor(
    readonly job: Job,
    readonly name: string,
  ) {}

  get storageCount(): number {
    return this.#storage.length;
  }

  type(layout: Layout): string {
    return this.#types.of(layout);
  }

  unique(name: string): string {
    return `${name}_v${this.#suffixes++}`;
  }

  enable(extension: string): void {
    this.#extensions.add(extension);
  }

  declare(text: string): void {
    this.#declarations.push(text.trim());
  }

  /** Each becomes the u32 `toolkit.name`. */
  counts(values: Record<string, number>): void {
    for (const name in values) this.uniform(name, U32, values[name]);
  }

  /** Gives the expression for a host value, which is passed at each run and is no part of the text. */
  uniform(name: string, layout: Layout, value: unknown): string {
    // Uniform memory has stricter rules for arrays and nested structs.
    if (holdsArray(layout)) return this.read(name, value, layout);
    const spacing = layout.kind === 'struct' ? `@align(16) @size(${roundUp(layout.size, 16)}) ` : '';
    this.#fields.push(`${spacing}${name}: ${this.type(layout)}`);
    this.#uniforms[name] = value;
    return `toolkit.${name}`;
  }

  /** Gives the binding's name: `name`, unless the array is bound already. */
  read(name: string, value: unknown, layout?: Layout): string {
    const stored = value instanceof GpuArray ? this.job.stored(value) : value;
    const type = this.type(layout ?? arrayLayout((stored as GpuArray).element));
    const isUsers = /_v\d+$/.test(name);
    const same =
      isUsers && this.#storage.find((other) => other.value === stored && other.type === type && !other.written);
    if (same) return same.name;
    this.#storage.push({ name, type, value: stored, written: false });
    return name;
  }

  write(name: string, array: GpuArray, element = this.type(array.element)): void {
    this.#storage.push({ name, type: `array<${element}>`, value: array, written: true });
  }

  /** As `write`, where each element is read by the invocation that then writes it. */
  writeInPlace(name: string, array: GpuArray): void {
    this.write(name, array);
    this.#inPlace = { name, array };
  }

  /** The expression for an element of a stored array. 8- and 16-bit integers come as 32-bit ones. */
  load(name: string, given: GpuArray, index: string): string {
    const array = this.job.stored(given);
    const { element } = array;
    const target = index === 'i' && this.#inPlace;
    if (target && isSameRange(array, target.array) && sameLayout(element, target.array.element))
      return `${target.name}[i]`;
    const wide = widened(element);
    if (wide === element) return `${this.read(this.unique(name), array)}[${index}]`;
    const [bits, perWord] = [8 * element.size, 4 / element.size];
    const word = `${this.read(this.unique(name), array, arrayLayout(U32))}[(${index}) / ${perWord}u]`;
    return `extractBits(bitcast<${wide.name}>(${word}), (${index}) % ${perWord}u * ${bits}u, ${bits}u)`;
  }

  /** Pastes an operator, once, and gives its function's name. */
  paste(call: Call): string {
    const known = this.#functions.get(call);
    if (known) return known;
    const { fragment, globals } = call;
    const suffix = this.unique('');
    const bound = new Map<string, string>();
    for (const { name: own, resource } of fragment.bindings) {
      const { name, value } = globals.get(own) as { name: string; value: unknown };
      if (resource.kind !== 'buffer') continue;
      const bind =
        value instanceof GpuArray
          ? this.read(this.unique(name), value, resource.layout)
          : this.uniform(this.unique(name), resource.layout, value);
      bound.set(own, bind);
    }
    for (const name of fragment.overrides) {
      if (globals.has(name)) this.#constants[name + suffix] = globals.get(name)?.value as number;
    }
    const spell = (piece: string | Reference) => {
      if (typeof piece === 'string') return piece;
      return 'own' in piece
        ? piece.own + suffix
        : 'struct' in piece
          ? this.type(piece.struct)
          : bound.get(piece.binding.name);
    };
    for (const extension of fragment.extensions) this.enable(extension);
    this.declare(fragment.lines.map(({ pieces, place }) => marked(pieces.map(spell).join(''), place)).join('\n'));
    this.#functions.set(call, fragment.name + suffix);
    return fragment.name + suffix;
  }

  /** `body` has `group`, the workgroup's number, and `local`, the invocation's within it. */
  run(lanes: number, size: Size, body: string): void {
    const { gpu } = this.job;
    const bindings: Record<string, unknown> = this.#fields.length ? { toolkit: this.#uniforms } : {};
    const written = this.#storage.flatMap(({ value, written }) => (written ? [value as GpuArray] : []));
    for (const { name, value, written: isWritten } of this.#storage) {
      // WebGPU cannot bind at every offset, or bind one buffer both to be read and to be written.
      const needsCopy =
        value instanceof GpuArray &&
        (value.byteOffset % BINDING_ALIGNMENT !== 0 ||
          (!isWritten && written.some(({ memory }) => memory === value.memory)));
      bindings[name] = needsCopy ? this.job.copyOf(value) : value;
    }
    const kernel = kernelsOf(generatedShader(this.name, this.#code(lanes, body)))[this.name];
    const constants = Object.keys(this.#constants).length ? this.#constants : undefined;
    gpu.run(kernel, bindings, Object.assign(size, { constants }));
    for (const { name, value, written } of this.#storage) {
      if (written && bindings[name] !== value) (value as GpuArray).copyFrom(bindings[name] as GpuArray);
    }
  }

  #code(lanes: number, body: string): string {
    const bindings = this.#storage.map(
      ({ name, type, written }, i) =>
        `@group(0) @binding(${i + 1}) var<storage${written ? ', read_write' : ''}> ${name}: ${type};`,
    );
    const uniforms = this.#fields.length
      ? [`struct Toolkit { ${this.#fields.join(', ')} }`, '@group(0) @binding(0) var<uniform> toolkit: Toolkit;']
      : [];
    const head = [`const LANES = ${lanes}u;`, ...this.#types.declarations, ...uniforms, ...bindings].join('\n');
    if (this.#types.usesHalves) this.enable('f16');
    const entry = `@compute @workgroup_size(LANES)
fn ${this.name}(@builtin(workgroup_id) workgroup_id: vec3u, @builtin(local_invocation_index) local: u32) {
  let group = workgroup_id.x;${body}
}\n`;
    const directives = [...this.#extensions].map((extension) => `enable ${extension};\n`).join('');
    return [directives + head, ...this.#declarations, entry].join('\n\n');
  }
}
