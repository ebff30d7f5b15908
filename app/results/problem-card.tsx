import type { ReactNode } from 'react';
import { formatCount } from '../../src/report/format';
import type { Mismatch, Problem, ProblemKind } from '../../src/report/report';
import { Message } from '../ui/message';
import { Place } from '../ui/place';

const TITLES: Record<ProblemKind, string> = {
  compile: 'Compile error',
  binding: 'Binding',
  mismatch: 'Wrong result',
  'out-of-bounds': 'Index out of range',
  'endless-loop': 'Endless loop',
  assert: 'Failed assert',
  race: 'Data race',
  data: 'Data',
  limit: 'Past a limit',
  usage: 'Usage',
  exception: 'Uncaught error',
  device: 'GPU error',
  'device-lost': 'GPU lost',
  'no-webgpu': 'No WebGPU',
  'out-of-memory': 'Out of memory',
  stopped: 'Stopped',
};

export function ProblemCard({ problem, children }: { problem: Problem; children?: ReactNode }) {
  const { kind, message, variant, mismatch, file, line, other } = problem;
  return (
    <li className="problem" data-kind={kind}>
      <div className="problem-head">
        <strong>{TITLES[kind]}</strong>
        {variant && <span className="muted">in {variant}</span>}
        <span className="problem-places">
          {other && <Place {...other} />}
          <Place file={file} line={line} />
        </span>
      </div>
      <p>
        <Message text={message} />
      </p>
      {mismatch && <MismatchTable {...mismatch} />}
      {children}
    </li>
  );
}

function MismatchTable({ output, differing, total, first, worst, tolerance }: Mismatch) {
  // The message has said all else about a single value.
  if (total === 1) return <p className="muted">Tolerance: {tolerance}.</p>;
  return (
    <table className="mismatch">
      <caption>
        Wrong in {output}: {formatCount(differing)} of {formatCount(total)}. Tolerance: {tolerance}.
      </caption>
      <thead>
        <tr>
          <th>Mismatch</th>
          <th>At</th>
          <th>Expected</th>
          <th>Actual</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries({ First: first, Worst: worst }).map(([which, { at, expected, actual }]) => (
          <tr key={which}>
            <th scope="row">{which}</th>
            <td>{at}</td>
            <td>{expected}</td>
            <td>{actual}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
