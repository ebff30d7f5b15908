import './races.css';
import { CircleCheck, Info, ScanSearch, TriangleAlert } from 'lucide-react';
import { formatCount } from '../../../src/report/format';
import { describeRaceCheck, isBlind, isFailure, isWhole, type RaceCheck } from '../../../src/report/races';
import { TableFrame } from '../../charts';
import { useIsBusy, useIsStale } from '../../state/outcome';
import { run, useRun } from '../../state/run';
import { useSimulation } from '../../state/simulation';
import { Place } from '../../ui/place';
import { useVariant } from '../store';
import { FindingCard } from './finding-card';

const MORE = 4;

export default function RacesView() {
  const name = useVariant();
  const variant = useRun(({ report }) => report?.variants.find((each) => each.device === 'gpu' && each.name === name));
  const asked = useSimulation((simulation) => Boolean(simulation.checkRaces));
  const stale = useIsStale();
  const busy = useIsBusy();
  const check = variant?.races;
  if (!check) {
    const brokeDown = asked && !busy && (!variant || ['fail', 'error'].includes(variant.verdict));
    return (
      <div className="empty races-start">
        <p>
          {brokeDown
            ? 'A variant is checked for races once it runs to its end. The Result tab says what stopped it.'
            : 'A race can give right results here and wrong ones on another GPU. The simulator replays the dispatches, and watches every access.'}
        </p>
        <CheckButton label={busy && asked ? 'Checking…' : 'Check for races'} />
      </div>
    );
  }
  const tone = check.findings.some(isFailure) ? 'fail' : isBlind(check) ? 'warn' : 'pass';
  return (
    <div className="panel-body races" data-stale={stale}>
      <div className="races-head">
        <p data-tone={tone} role="status">
          {tone === 'pass' ? <CircleCheck /> : <TriangleAlert />}
          {describeRaceCheck(check)}
        </p>
        {check.steps > check.budget / 2 && !check.complete && (
          <CheckButton label="Simulate more" raceBudget={MORE * check.budget} />
        )}
      </div>
      {check.findings.length > 0 && (
        <ul className="problems" aria-label="Races">
          {check.findings
            .toSorted((a, b) => Number(isFailure(b)) - Number(isFailure(a)))
            .map((finding, index) => (
              <FindingCard key={index} finding={finding} />
            ))}
        </ul>
      )}
      <Gaps gaps={check.gaps} />
      <Coverage kernels={check.kernels} />
      {asked && (
        <p className="races-head muted">
          Every run is checked, which takes a moment.
          <button
            type="button"
            className="button small"
            onClick={() => useSimulation.setState({ checkRaces: undefined, raceBudget: undefined })}
          >
            Stop checking
          </button>
        </p>
      )}
    </div>
  );
}

function CheckButton({ label, raceBudget }: { label: string; raceBudget?: number }) {
  function check() {
    useSimulation.setState({ checkRaces: true, raceBudget });
    void run();
  }
  return (
    <button type="button" className="button small" disabled={useIsBusy()} onClick={check}>
      <ScanSearch />
      {label}
    </button>
  );
}

function Gaps({ gaps }: Pick<RaceCheck, 'gaps'>) {
  if (!gaps.length) return null;
  return (
    <section aria-label="Not covered">
      <h3>Not covered</h3>
      <ul className="notes">
        {gaps.map(({ message, file, line }, index) => (
          <li key={index}>
            <Info />
            {message}
            <Place file={file} line={line} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Coverage({ kernels }: Pick<RaceCheck, 'kernels'>) {
  if (!kernels.length) return null;
  const share = (part: number, whole: number) => `${formatCount(part)} of ${formatCount(whole)}`;
  return (
    <TableFrame name="Race coverage">
      <thead>
        <tr>
          <th>Kernel</th>
          <th className="left">Simulated</th>
          <th>Dispatches</th>
          <th title="Of the dispatches that were simulated">Their workgroups</th>
        </tr>
      </thead>
      <tbody>
        {kernels.map((kernel, index) => (
          <tr key={index}>
            <th scope="row" title={kernel.file}>
              {kernel.name}
            </th>
            <td className="left">{isWhole(kernel) ? 'All' : kernel.checkedWorkgroups ? 'A sample' : 'None'}</td>
            <td>{share(kernel.checked, kernel.dispatches)}</td>
            <td>{share(kernel.checkedWorkgroups, kernel.workgroups)}</td>
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
