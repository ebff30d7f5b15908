/** The dispatches of a variant's run, for choosing one to look into. */
import type { Problem, SourceLocation } from './report';

export type Triple = [number, number, number];

export interface BindingInfo {
  name: string;
  /** As WGSL writes it. */
  type: string;
  space: 'uniform' | 'storage' | 'texture' | 'sampler';
  writable: boolean;
  bytes: number;
}

export interface DispatchInfo {
  /** Among all of the run's dispatches, set-up included, from 0. */
  index: number;
  /** Among those of its kernel, from 0. */
  call: number;
  kernel: string;
  /** The kernel's WGSL file. */
  file: string;
  constants: Record<string, number | boolean>;
  workgroupSize: Triple;
  /** For an indirect dispatch, what its buffer held. */
  workgroups: Triple;
  indirect: boolean;
  /** The open spans, outermost first. */
  span: string[];
  /** The line that called `gpu.run`. */
  issuedAt: SourceLocation;
  bindings: BindingInfo[];
}

export const MOST_LISTED_DISPATCHES = 500;

export interface DispatchQuery {
  /** The least index to list. */
  from?: number;
  /** Lists this kernel's alone. */
  kernel?: string;
}

export interface DispatchList {
  total: number;
  /** Of the whole run, in order of first use. `first` and `last` are indices. */
  kernels: { name: string; file: string; calls: number; first: number; last: number }[];
  /** The first `MOST_LISTED_DISPATCHES` that match the query. */
  dispatches: DispatchInfo[];
  /** What ended the run early. The list goes up to there. */
  problem?: Problem;
}
