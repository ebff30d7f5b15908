import './others.css';
import { useDeferredValue, useMemo } from 'react';
import { type Person, sideBySide, timedNames } from '../../src/project/results/compare';
import { formatMs, formatRatio } from '../../src/report/format';
import { isBad } from '../../src/report/sweep/sweep';
import { ChartFrame } from '../charts';
import { breakdownRows } from '../results/breakdown';
import { BreakdownChart } from '../results/breakdown-chart';
import { phaseKeys } from '../results/phase-legend';
import { useRun } from '../state/run';
import { AddReports } from './add-reports';
import { asReader, useOtherPeople } from './people';
import { PeopleTable } from './people-table';
import { useVariantChoice } from './variant-choice';

const MOST_BARS = 24;

/** Of one variant, so that like is compared with like. */
function explain(people: Person[], variant: string): string {
  const sound = people.flatMap((person) =>
    sideBySide([person], [variant]).flatMap((bar) =>
      isBad(bar) ? [] : { name: person.label, ms: bar.timing?.endToEndMs ?? 0 },
    ),
  );
  const [best, worst] = [sound.sort((a, b) => a.ms - b.ms)[0], sound[sound.length - 1]];
  if (!best) return 'None of these results is right, so their times do not count.';
  const rest = best === worst ? '' : `, and the slowest ${formatRatio(worst.ms / best.ms)} as long (${worst.name})`;
  return `The fastest ${variant} takes ${formatMs(best.ms)} (${best.name})${rest}.`;
}

export default function TimesTogether() {
  const others = useOtherPeople('report');
  const report = useDeferredValue(useRun((run) => run.report));
  // While a run goes on, `ran` is ahead of the report.
  const ran = useRun((run) => (run.superseded ? undefined : run.ran));
  const people = useMemo(
    () => (ran && report ? [asReader(ran, { report }), ...others] : others),
    [ran, report, others],
  );
  return (
    <section className="together" aria-label="Everyone's times">
      {people.length > 1 && <Bars people={people} />}
      {(people.length > 1 || others.some(({ byAuthor }) => !byAuthor)) && <PeopleTable people={people} />}
      <AddReports />
    </section>
  );
}

function Bars({ people }: { people: Person[] }) {
  const names = timedNames(people);
  const { shown, control } = useVariantChoice(names, names.length * people.length <= MOST_BARS);
  const bars = sideBySide(people, shown);
  if (!bars.length) return null;
  return (
    <ChartFrame
      name="Comparison"
      sentence={explain(people, shown[shown.length - 1])}
      note="Each bar is one person's median repeat, with any set-up."
      legend={phaseKeys(bars)}
      rows={() => breakdownRows(bars, true)}
      tools={control}
    >
      <BreakdownChart variants={bars} withSetup asShares={false} />
    </ChartFrame>
  );
}
