/** Bind groups, cached by what they hold. */

import type { Argument } from '../backend';
import { requireBindable } from '../rules';
import type { Dispatch } from './command-queue';
import type { Demands } from './limits';
import type { Program } from './programs';
import type { UniformArena } from './uniform-arena';

const MOST_CACHED = 16_384;

/** A path through this tree spells a program and its resources. That is quicker than building a key as text. */
interface Node {
  next: Map<unknown, Node>;
  groups?: GPUBindGroup[];
}

export class BindGroups {
  #root: Node = { next: new Map() };
  #count = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly demands: Demands,
  ) {}

  /** Puts the uniform values into `arena`, which must have room for them. */
  bind(program: Program, args: Argument[], arena: UniformArena): Pick<Dispatch, 'groups' | 'offsets'> {
    const offsets: Dispatch['offsets'] = [];
    const placed: number[] = [];
    let node = this.#step(this.#root, program);
    for (const { index, group, dynamic, resource, name } of program.slots) {
      const arg = args[index];
      let offset = 0;
      if (arg.kind === 'native') node = this.#step(node, arg.resource);
      else if (arg.kind === 'texture') node = this.#step(node, arg.texture);
      else if (arg.kind === 'range') {
        const { memory, offset: start, size } = arg.range;
        node = this.#step(this.#step(this.#step(node, memory.buffer), start), size);
      } else if (resource.kind === 'buffer') {
        offset = arena.add(resource.layout, arg.value, name);
        placed[index] = dynamic ? 0 : offset;
        node = this.#step(this.#step(node, arena.buffer), placed[index]);
      }
      if (dynamic) offsets[group] = offsets[group] ? [...offsets[group], offset] : [offset];
    }
    node.groups ??= this.#create(program, args, arena, placed);
    return { groups: node.groups, offsets };
  }

  #step(node: Node, key: unknown): Node {
    let next = node.next.get(key);
    if (!next) {
      next = { next: new Map() };
      node.next.set(key, next);
    }
    return next;
  }

  #create(
    { slots, layouts, kernel }: Program,
    args: Argument[],
    arena: UniformArena,
    placed: number[],
  ): GPUBindGroup[] {
    if (++this.#count % MOST_CACHED === 0) this.#root = { next: new Map() };
    const entries: GPUBindGroupEntry[][] = [];
    requireBindable(kernel, args, this.demands);
    for (const { index, group, binding, resource } of slots) {
      const arg = args[index];
      let bound: GPUBindingResource | undefined =
        arg.kind === 'native' ? arg.resource : arg.kind === 'texture' ? arg.texture.view : undefined;
      if (resource.kind === 'buffer' && arg.kind === 'value') {
        bound = { buffer: arena.buffer, offset: placed[index], size: resource.layout.size };
      } else if (resource.kind === 'buffer' && arg.kind === 'range') {
        const { memory, offset } = arg.range;
        const size = resource.space === 'uniform' ? resource.layout.size : arg.range.size;
        bound = { buffer: memory.buffer, offset, size };
      }
      entries[group] = [...(entries[group] ?? []), { binding, resource: bound as GPUBindingResource }];
    }
    return entries.map((group, i) => this.device.createBindGroup({ layout: layouts[i], entries: group }));
  }
}
