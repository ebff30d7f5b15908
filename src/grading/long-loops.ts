/**
 * A page cannot end a kernel, and one that is merely very long would keep the GPU from the rest of the class.
 * So the GPU gets short loops only, until the simulator, which can be ended, has seen that run through.
 */
import type { Runner } from '../assignment';
import type { Report } from '../report/report';

const SHORT_LOOP = 2 ** 10;
/** How many times longer than the teacher's own a loop may be, at least, and still count as short. */
const LEEWAY = 4;

const looped = ({ problems }: Report) => problems.some(({ kind }) => kind === 'endless-loop');

export class LongLoops {
  #usual = SHORT_LOOP;
  /** Whether the last run had a long loop. */
  met = false;

  /** For the teacher's own files, from which it learns how long loops are in this assignment. */
  measuring(runner: Runner): Runner {
    const run: Runner['run'] = async (request) => {
      for (; this.#usual < 2 ** 31; this.#usual *= LEEWAY) {
        const report = await runner.run({ ...request, loopCap: this.#usual });
        if (!looped(report)) return report;
      }
      return runner.run(request);
    };
    return { run, reset: () => runner.reset() };
  }

  /** A report is always that of the device asked for, under the assignment's own loop budget. */
  screening(runner: Runner): Runner {
    let isStopped = false;
    const run: Runner['run'] = async (request) => {
      this.met = isStopped = false;
      const short = await runner.run({ ...request, loopCap: LEEWAY * this.#usual });
      if (isStopped || !looped(short)) return short;
      if (short.adapter?.simulator) return runner.run(request);
      this.met = true;
      const trial = await runner.run({ ...request, simulator: true, checkRaces: false, modelAccess: false });
      return isStopped ? trial : runner.run(request);
    };
    function reset() {
      isStopped = true;
      return runner.reset();
    }
    return { run, reset };
  }
}
