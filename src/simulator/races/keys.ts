/** How generated code tells the race check what an access is: one integer for its line, variable and kind. */
import type { Place } from '../../wgsl/errors';
import type { Root } from '../compiler/operands';

/** A `neighbour` is another component of a vector that had one component written: WGSL lets that touch them all. */
export const KINDS = ['read', 'write', 'atomic read', 'atomic write', 'neighbour'] as const;
export type AccessKind = (typeof KINDS)[number];

export interface Watched {
  place: Place;
  root: Root;
}

export const accessKey = (watched: number, kind: AccessKind) => watched * 8 + KINDS.indexOf(kind);

const CONFLICTING: Record<AccessKind, AccessKind[]> = {
  read: ['write', 'atomic write', 'neighbour'],
  write: [...KINDS],
  'atomic read': ['write', 'neighbour'],
  'atomic write': ['read', 'write', 'neighbour'],
  neighbour: ['read', 'write', 'atomic read', 'atomic write'],
};

/** For each kind, a bit for each kind that it conflicts with. */
export const CONFLICTS = Int32Array.from(KINDS, (kind) =>
  CONFLICTING[kind].reduce((bits, other) => bits | (1 << KINDS.indexOf(other)), 0),
);
