/** What goes into a simulated dispatch, and what comes out. */
import type { KernelpadError } from '../gpu/errors';
import type { Place } from '../wgsl/errors';
import type { Print } from '../wgsl/print/calls';
import type { Constants } from '../wgsl/reflect';
import type { Triple } from '../wgsl/workgroup';

export interface CompileOptions {
  /** Overrides, by name. */
  constants?: Constants;
  /** A power of two from 4 to 128. The default is 32. */
  subgroupSize?: number;
  /** Look for races. */
  races?: boolean;
  /** Report accesses and branches to `Dispatch.observer`. */
  observe?: boolean;
  /** Make `Program.start` pause before each statement. */
  step?: boolean;
}

export interface Program {
  readonly workgroupSize: Triple;
  readonly usesSubgroups: boolean;
  /** Indexed by the numbers that observers, pauses and frames give. */
  readonly sites: readonly Site[];
  run(dispatch: Dispatch): Outcome;
  /** The same, a statement at a time. The invocations of a workgroup then move in lockstep. */
  start(dispatch: Dispatch): Generator<Pause, Outcome, void>;
}

/** One mip level. The texels lie row by row and layer by layer, without padding. */
export interface Texture {
  bytes: Uint8Array;
  format: string;
  size: Triple;
}

export interface Dispatch {
  /** By binding name, and changed in place. Bytes start at a multiple of 4; views that overlap are aliases. */
  resources: Record<string, Uint8Array | Texture>;
  workgroups: Triple;
  /** The workgroups to simulate, in order, each once, as `x + width * (y + height * z)`. The default is all. */
  only?: Iterable<number>;
  /** Stop after about this many steps. An invocation, a barrier's wait and a loop's iteration are one each. */
  maxSteps?: number;
  /** Stop after about this long. */
  maxMs?: number;
  /** Iterations for each invocation, counted as in the guarded pass. The default is 2²². */
  loopBudget?: number;
  observer?: Observer;
  /** For each `printf`, and for the failed `assert` that ends the dispatch. `numbers` are as `printText` takes them. */
  print?(print: Print, invocation: Invocation, numbers: number[]): void;
}

export interface Outcome {
  findings: Finding[];
  coverage: Coverage;
  /** What ended the dispatch: an index out of bounds, an endless loop, a failed `assert`. Never thrown. */
  fault?: KernelpadError;
}

export interface Coverage {
  /** Those that ran to their end. */
  workgroups: number;
  totalWorkgroups: number;
  steps: number;
  /** `memory` is the race check's own. */
  stoppedBy?: 'steps' | 'time' | 'memory' | 'fault';
}

export interface Invocation {
  global: Triple;
  workgroup: Triple;
  /** Its `local_invocation_index`. */
  lane: number;
}

export type Space = 'workgroup' | 'storage' | 'uniform' | 'texture';
export type Action = 'read' | 'write' | 'atomic read' | 'atomic write';

export interface Party extends Place {
  invocation: Invocation;
  action: Action | 'wait' | 'skip';
}

/** There is one for each pair of lines. Its own place is that of `second`, or of the barrier. */
export interface Finding extends Place {
  /** `same-value` is a note, and the others are failures. `barrier` is one that only some invocations reach. */
  kind: 'race' | 'barrier' | 'same-value';
  message: string;
  first: Party;
  second: Party;
  /** Such as `tile[3].x`. */
  element?: string;
  space?: Space;
  /** How often it was seen. */
  count: number;
}

interface Spot extends Place {
  /** Offsets into `Shader.code`. */
  start: number;
  end: number;
  text: string;
}

export interface AccessSite extends Spot {
  kind: 'access';
  action: Action;
  space: Space;
  variable: string;
  /** How many bytes it moves. For a texture, 1: its addresses count texels. */
  bytes: number;
}

export interface PlainSite extends Spot {
  /** A `branch` is the condition of an `if` or a loop, and a `selector` that of a `switch`. */
  kind: 'statement' | 'branch' | 'selector' | 'loop' | 'index' | 'call' | 'barrier' | 'subgroup';
}

export type Site = AccessSite | PlainSite;

/**
 * `turn` names the calls and loop iterations that led to a site: lanes that give the same site and turn would be
 * there together on a GPU.
 */
export interface Observer {
  /** Before each workgroup starts. */
  workgroup?(id: Triple): void;
  /** `address` is in bytes from the start of the binding, or of workgroup memory. */
  access?(site: number, lane: number, address: number, turn: string): void;
  /** `taken` is 1 or 0 for a condition, and the number of the clause for a `switch`. */
  branch?(site: number, lane: number, taken: number, turn: string): void;
}

/** Vectors, matrices (by column) and arrays are lists, and structs are objects. */
export type Data = number | boolean | Data[] | { [member: string]: Data };

export interface Variable {
  name: string;
  /** As WGSL writes it. */
  type: string;
  /** For a pointer, what it points to. */
  value: Data;
}

export interface Frame {
  function: string;
  /** The statement that it is at. */
  site: number;
  /** The parameters and locals in scope, in order of declaration. */
  locals: Variable[];
}

/** Valid until the dispatch is resumed. */
export interface Pause {
  /** The statement that is about to run. */
  site: number;
  workgroup: Triple;
  /** The lanes that are about to run it. The others wait elsewhere, or have ended. */
  lanes: readonly number[];
  /** How many frames those lanes have. */
  depth: number;
  /** Of any lane, innermost first. Empty once it has ended. With `only`, no variable of another name is read. */
  stack(lane: number, only?: string): Frame[];
  privates(lane: number, only?: string): Variable[];
  workgroupMemory(): Variable[];
}
