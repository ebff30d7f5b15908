import './others.css';
import { useDeferredValue, useMemo } from 'react';
import { onOneAxis, overlaid, type Sweeper } from '../../src/project/results/compare';
import { LineChart } from '../sweep/line-chart';
import { useSweeps } from '../sweep/state';
import { asReader, useOtherPeople } from './people';
import { PeopleTable } from './people-table';
import { useVariantChoice } from './variant-choice';

/** As many as there are colours. */
const MOST_LINES = 6;

export default function SweepsTogether() {
  const others = useOtherPeople('sweep');
  const sweep = useDeferredValue(useSweeps((state) => state.sweep));
  const swept = useSweeps((state) => state.swept);
  const people = useMemo(
    () => onOneAxis(swept && sweep ? [asReader(swept, { sweep }), ...others] : others),
    [swept, sweep, others],
  );
  return people.length > 1 && <Lines people={people} />;
}

function Lines({ people }: { people: Sweeper[] }) {
  const all = people.flatMap(({ sweep }) => sweep.variants.map(({ name }) => name));
  const { shown, control } = useVariantChoice([...new Set(all)], all.length <= MOST_LINES);
  const sweep = overlaid(people, shown);
  return (
    <section className="together" aria-label="Everyone's sweeps">
      {control}
      <LineChart sweep={sweep} measure="endToEnd" variant={sweep.variants[0]} joinGaps />
      <PeopleTable people={people} part="sweep" />
    </section>
  );
}
