/** Results that are not the reader's own: the author's, and those loaded for comparison. They stay with a saved copy. */
import { create } from 'zustand';
import { changeOthers, loadOthers, type OtherResults } from '../../src/project/others';
import type { Results } from '../../src/project/shared';
import { messageOf, notify } from './notices';
import { editProject, useWorkspace } from './workspace';

export const useOthers = create<OtherResults[]>(() => []);

const hasAny = (results?: Results) => Boolean(results?.report || results?.sweep);
const identityOf = ({ code, author, report, sweep }: Results) => JSON.stringify([code, author, report, sweep]);

function without(others: OtherResults[], unwanted: Results[]): OtherResults[] {
  const identities = new Set(unwanted.map(identityOf));
  return others.filter((other) => !identities.has(identityOf(other)));
}

function change(make: (others: OtherResults[]) => OtherResults[]): void {
  useOthers.setState(make, true);
  const { origin } = useWorkspace.getState();
  if (origin?.kind !== 'saved') return;
  changeOthers(origin.id, make).catch((error) =>
    notify('saving', `The other people's results could not be saved: ${messageOf(error)}`),
  );
}

/** For the project that has just been opened. */
export function showOthers(authors?: Results): void {
  useOthers.setState(authors && hasAny(authors) ? [{ ...authors, byAuthor: true }] : [], true);
  const { origin, opening } = useWorkspace.getState();
  if (origin?.kind !== 'saved') return;
  const show = (others: OtherResults[]) =>
    opening === useWorkspace.getState().opening && useOthers.setState(others, true);
  // Blocked storage has a banner of its own.
  loadOthers(origin.id).then(show, () => {});
}

/** Like attaching data, this makes a copy of a sample or a link, so that nothing is lost with the tab. */
export function addOthers(results: Results[]): void {
  const added = [...new Map(results.map((each) => [identityOf(each), { ...each, byAuthor: false }])).values()];
  change((others) => [...others, ...without(added, others)]);
  if (!useWorkspace.getState().owned) editProject({});
}

export const removeOther = (other: Results) => change((others) => without(others, [other]));

export function keepOthersWithCopies(): void {
  useWorkspace.subscribe(({ origin, opening }, before) => {
    const shown = useOthers.getState();
    if (origin !== before.origin && opening === before.opening && shown.length) change(() => shown);
  });
}
