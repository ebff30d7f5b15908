import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText, toCsv } from '../src/data';
import { explainCrossover, formatPoint, formatSetting } from '../src/report/sweep/crossover';
import { type Sweep, sizeOf, verdictOf } from '../src/report/sweep/sweep';
import { tableOf } from '../src/report/sweep/table';
import { type AxisRequest, type Runner, runSweep } from '../src/sandbox/sweep';
import { HARDWARE, SOFTWARE } from './chromium';
import { exitStatus, type RunOptions, requestFrom } from './options';
import { adapterText, plain } from './print';
import { Session } from './session';

interface SweepOptions extends RunOptions {
  over: string[];
}

/** What shells give a command that Ctrl-C ended. */
const INTERRUPTED = 130;

function axisRequest(option: string): AxisRequest {
  const [, name, values] = /^([^=]*)(?:=(.*))?$/s.exec(option) as string[];
  return { name: name.trim(), values };
}

function printProgress(sweep: Sweep): void {
  const point = sweep.points.at(-1);
  if (!point) return;
  const problem = point.problems.length ? ` (${point.problems[0].message})` : '';
  const count = `${sweep.points.length}/${sizeOf(sweep)}`;
  console.error(plain(`${`${count} ${formatPoint(sweep, point)}`.trim()}: ${point.verdict}${problem}`));
}

function printFindings(sweep: Sweep): void {
  // A crossover is a size, whichever axis that is.
  const size = sweep.axes.find(({ role, scale }) => scale && (role === 'input' || role === 'live'));
  const second = sweep.axes.find((axis) => axis !== size);
  for (const slice of second?.values ?? [undefined]) {
    const where = second && slice !== undefined ? `${formatSetting(second.name, slice, second.unit)}: ` : '';
    const finding = size && explainCrossover({ ...sweep, axes: second ? [size, second] : [size] }, slice);
    if (finding) console.error(plain(where + finding));
  }
  if (sweep.state === 'stopped') console.error(`Stopped after ${sweep.points.length} of ${sizeOf(sweep)} points.`);
  if (sweep.adapter) console.error(`Ran on ${plain(adapterText(sweep))}.`);
}

/** Ctrl-C ends it with the points that there are. */
async function sweepOf(target: string, options: SweepOptions, stopper: AbortController): Promise<Sweep> {
  const { data, timeoutMs, ...request } = await requestFrom(target, options);
  const launches = options.software || options.simulator ? [SOFTWARE] : [HARDWARE, SOFTWARE];
  const session = await Session.open(launches.map((launch) => ({ ...launch, handleSIGINT: false })));
  process.once('SIGINT', () => {
    stopper.abort(new Error('Stopped before the first point.'));
    session.reset().catch(() => {});
  });
  const runner: Runner = {
    describe: (each) => session.describe({ ...each, timeoutMs }),
    run: (each) => session.run({ ...each, data, timeoutMs }),
  };
  const watcher = { signal: stopper.signal, onUpdate: printProgress };
  return runSweep(runner, request, options.over.map(axisRequest), watcher).finally(() => session.close());
}

/** Gives the exit status. */
export async function sweep(target: string, options: SweepOptions): Promise<number> {
  // A folder that cannot be made should not cost a whole sweep.
  if (options.out) mkdirSync(options.out, { recursive: true });
  const stopper = new AbortController();
  const result = await sweepOf(target, options, stopper);
  const csv = toCsv(tableOf(result));
  const json = `${JSON.stringify(result, null, 2)}\n`;
  printFindings(result);
  process.stdout.write(options.json ? json : plain(readText({ name: 'sweep.csv', bytes: csv })));
  if (options.out) {
    writeFileSync(join(options.out, 'sweep.csv'), csv);
    writeFileSync(join(options.out, 'sweep.json'), json);
  }
  return stopper.signal.aborted ? INTERRUPTED : exitStatus(verdictOf(result), options);
}
