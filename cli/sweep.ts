import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText, toCsv } from '../src/data';
import type { ProblemKind, Report } from '../src/report/report';
import { explainCrossover, formatPoint, formatSetting } from '../src/report/sweep/crossover';
import { type Sweep, sizeOf, verdictOf } from '../src/report/sweep/sweep';
import { tableOf } from '../src/report/sweep/table';
import { MachinePool } from '../src/sandbox/machine-pool';
import { type AxisRequest, type Runner, runSweep } from '../src/sandbox/sweep';
import { type BrowserMachine, INTERRUPTED, type MachineOptions, withMachines } from './machines';
import { exitStatus, type RunOptions, requestFrom } from './options';
import { adapterText, plain, printNotice } from './print';
import type { SessionRun } from './session';

interface SweepOptions extends RunOptions, MachineOptions {
  over: string[];
}

const MACHINE_PROBLEMS: ProblemKind[] = ['device-lost', 'out-of-memory', 'stopped'];

function axisRequest(option: string): AxisRequest {
  const [, name, values] = /^([^=]*)(?:=(.*))?$/s.exec(option) as string[];
  return { name: name.trim(), values };
}

function printProgress(sweep: Sweep): void {
  const point = sweep.points.at(-1);
  if (!point) return;
  const problem = point.problems.length ? ` (${point.problems[0].message})` : '';
  const count = `${sweep.points.length}/${sizeOf(sweep)}`;
  printNotice(
    `${`${count} ${formatPoint(sweep, point)}`.trim()}: ${point.verdict}${point.machine ? ` on ${point.machine}` : ''}${problem}`,
  );
}

function printCrossovers(sweep: Sweep, prefix: string): void {
  // A crossover is a size, whichever axis that is.
  const size = sweep.axes.find(({ role, scale }) => scale && (role === 'input' || role === 'live'));
  const second = sweep.axes.find((axis) => axis !== size);
  for (const slice of second?.values ?? [undefined]) {
    const where = second && slice !== undefined ? `${formatSetting(second.name, slice, second.unit)}: ` : '';
    const finding = size && explainCrossover({ ...sweep, axes: second ? [size, second] : [size] }, slice);
    if (finding) printNotice(prefix + where + finding);
  }
}

function printFindings(sweep: Sweep): void {
  // Times from unlike devices make no curve together.
  const adapters = [...new Set(sweep.points.flatMap(({ adapter }) => adapter ?? []))];
  if (adapters.length < 2) printCrossovers(sweep, '');
  else {
    for (const name of adapters)
      printCrossovers({ ...sweep, points: sweep.points.filter(({ adapter }) => adapter === name) }, `On ${name}: `);
    printNotice(`Ran on ${adapters.join(' and ')}. Compare the times of one adapter only.`);
  }
  if (sweep.state === 'stopped') console.error(`Stopped after ${sweep.points.length} of ${sizeOf(sweep)} points.`);
  if (sweep.adapter) console.error(`Ran on ${plain(adapterText(sweep))}.`);
}

/** A server that is going down first loses its device or its sandbox, and that is not the point's doing. */
async function runRemotely(machine: BrowserMachine, request: SessionRun) {
  const isBroken = ({ problems }: Report) => problems.some(({ kind }) => MACHINE_PROBLEMS.includes(kind));
  let report = await machine.run(request);
  if (isBroken(report)) {
    await machine.restart();
    report = await machine.run(request);
    if (isBroken(report)) await machine.restart();
  }
  return { ...report, machine: machine.name };
}

/** Ctrl-C and the loss of the last machine end it with the points that there are. */
async function sweepOf(target: string, options: SweepOptions) {
  const { data, timeoutMs, ...request } = await requestFrom(target, options);
  return withMachines(options, (machines, interrupt) => {
    const failure = new AbortController();
    const signal = AbortSignal.any([interrupt, failure.signal]);
    const pool = new MachinePool(machines, { signal, onLoss: printNotice });
    const run = (machine: BrowserMachine, each: SessionRun) =>
      machine.name ? runRemotely(machine, each) : machine.run(each);
    const runner: Runner = {
      machines: pool.size,
      describe: (each) => pool.use((machine) => machine.describe({ ...each, timeoutMs })),
      run: (each) =>
        pool
          .use((machine) => run(machine, { ...each, data, timeoutMs }))
          .catch((error: Error) => {
            if (!signal.aborted) printNotice(error.message);
            failure.abort(error);
            throw error;
          }),
    };
    const watcher = { signal, onUpdate: printProgress };
    return runSweep(runner, request, options.over.map(axisRequest), watcher).finally(() => pool.close());
  });
}

/** Gives the exit status. */
export async function sweep(target: string, options: SweepOptions): Promise<number> {
  // A folder that cannot be made should not cost a whole sweep.
  if (options.out) mkdirSync(options.out, { recursive: true });
  const { result, interrupted } = await sweepOf(target, options);
  const csv = toCsv(tableOf(result));
  const json = `${JSON.stringify(result, null, 2)}\n`;
  printFindings(result);
  process.stdout.write(options.json ? json : plain(readText({ name: 'sweep.csv', bytes: csv })));
  if (options.out) {
    writeFileSync(join(options.out, 'sweep.csv'), csv);
    writeFileSync(join(options.out, 'sweep.json'), json);
  }
  if (interrupted) return INTERRUPTED;
  return exitStatus(result.state === 'done' ? verdictOf(result) : 'error', options);
}
