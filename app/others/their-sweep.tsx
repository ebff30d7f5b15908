import '../sweep/sweep.css';
import type { Results } from '../../src/project/shared';
import { SweepResults } from '../sweep/sweep-results';

export default function TheirSweep({ sweep }: Results) {
  return <div className="sweeps">{sweep && <SweepResults sweep={sweep} foreign />}</div>;
}
