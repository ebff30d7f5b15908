/** Gathers conflicts into one finding for each pair of lines, and puts them into words. */
import { formatInvocation } from '../../report/invocation';
import type { Place } from '../../wgsl/errors';
import type { Action, Finding, Invocation, Party, Space } from '../interface';
import { BARRIERS } from '../runtime/barriers';
import type { Conflict } from './detector';
import { type AccessKind, KINDS } from './keys';

const nameInvocation = ({ global }: Invocation) => formatInvocation(global);

const nameLine = (place: Place, from: Place) =>
  place.file === from.file ? `line ${place.line}` : `line ${place.line} of ${place.file}`;

export interface Access extends Place {
  invocation: Invocation;
  kind: AccessKind;
  element: string;
}

const VERBS: Record<AccessKind, string> = {
  read: 'reads',
  write: 'writes',
  'atomic read': 'atomically reads',
  'atomic write': 'atomically changes',
  neighbour: 'writes',
};

/** Of several conflicts between two lines, the one that is hardest to mend is told, so that its advice suffices. */
export function gravityOf({ earlierKey, key, isSameValue, isForeign }: Conflict): number {
  if (isSameValue) return 0;
  const earlier = KINDS[earlierKey & 7];
  const later = KINDS[key & 7];
  if (earlier === 'neighbour' || later === 'neighbour') return 1;
  return 2 + Number(earlier === later) + 2 * Number(isForeign);
}

function advice(first: Access, second: Access, space: Space, isPastBarrier: boolean): string {
  const kinds = [first.kind, second.kind];
  const [from, to] = [first, second].map(({ invocation }) => formatInvocation(invocation.workgroup));
  const barrier = Object.entries(BARRIERS).find(([, fence]) => fence === space)?.[0];
  if (kinds.includes('neighbour'))
    return 'Writing one component may rewrite the whole vector. Use an array or a struct, or let one invocation write it all.';
  if (kinds.some((kind) => kind.startsWith('atomic')))
    return 'Two bindings share this memory, and only one access is atomic. Make both atomic, or use two dispatches.';
  const apart = 'give each invocation its own element, or use an atomic';
  if (from !== to) {
    const remedy = kinds.includes('read')
      ? 'Write to another array, split the work into two dispatches, or use an atomic'
      : `Instead, ${apart}`;
    return `They are in workgroups ${from} and ${to}, and no barrier reaches across workgroups. ${remedy}.`;
  }
  if (isPastBarrier) return `The barrier between them does not order ${space} memory: that takes ${barrier}().`;
  if (first.line === second.line && !kinds.includes('read')) return `Nothing orders them: ${apart}.`;
  return first.line === second.line
    ? `Nothing orders them. In a loop, end each round with ${barrier}(). If they meet within one round, read into a \`let\`, call ${barrier}(), and then write; or use an atomic.`
    : `Nothing orders them. Put ${barrier}() between the two.`;
}

export function raceFinding(first: Access, second: Access, space: Space, isPastBarrier: boolean, isSameValue: boolean) {
  const party = ({ file, line, invocation, kind }: Access): Party => ({
    file,
    line,
    invocation,
    action: (kind === 'neighbour' ? 'write' : kind) satisfies Action,
  });
  const told = ({ invocation, kind, element, ...place }: Access) => {
    const what = kind === 'neighbour' ? `another component of ${element.slice(0, -2)}` : element;
    return `${nameInvocation(invocation)} ${VERBS[kind]} ${what} on ${nameLine(place, second)}`;
  };
  const ending = isSameValue
    ? 'Both store the same value, so their order does not change the result.'
    : advice(first, second, space, isPastBarrier);
  return {
    kind: isSameValue ? 'same-value' : 'race',
    message: `Invocation ${told(first)}, and invocation ${told(second)}. ${ending}`,
    file: second.file,
    line: second.line,
    first: party(first),
    second: party(second),
    element: second.element,
    space,
    count: 0,
  } satisfies Finding;
}

/** `other` waits at another barrier, or at this one in another turn, or has ended. */
export function barrierFinding(waiter: Party, other: Party): Finding {
  const instead =
    other.action === 'skip'
      ? 'ends without reaching it'
      : other.file === waiter.file && other.line === waiter.line
        ? 'reaches it in another iteration or call'
        : `waits at the one on ${nameLine(other, waiter)}`;
  const message =
    `Invocation ${nameInvocation(waiter.invocation)} waits at the barrier on line ${waiter.line}, but invocation ` +
    `${nameInvocation(other.invocation)} ${instead}. All of a workgroup must reach the same barrier together: move it ` +
    'out of any `if` or loop that differs between them, and do not `return` before it.';
  return { kind: 'barrier', message, file: waiter.file, line: waiter.line, first: waiter, second: other, count: 0 };
}

export class Findings {
  readonly #ids = new Map<Place, number>();
  readonly #found = new Map<number, { gravity: number; finding: Finding }>();

  #idOf(place: Place): number {
    const id = this.#ids.get(place) ?? this.#ids.size;
    this.#ids.set(place, id);
    return id;
  }

  /** The places are a `Unit`'s own, one object for each line. `explain` is called only for what will be told. */
  add(a: Place, b: Place, gravity: number, explain: () => Finding): void {
    const [i, j] = [this.#idOf(a), this.#idOf(b)];
    const pair = Math.min(i, j) * 2 ** 15 + Math.max(i, j);
    let known = this.#found.get(pair);
    if (!known || known.gravity < gravity) {
      known = { gravity, finding: { ...explain(), count: known?.finding.count ?? 0 } };
      this.#found.set(pair, known);
    }
    known.finding.count++;
  }

  /** In the order found, with the notes last. */
  list(): Finding[] {
    const findings = [...this.#found.values()].map(({ finding }) => finding);
    return findings.sort((a, b) => Number(a.kind === 'same-value') - Number(b.kind === 'same-value'));
  }
}
