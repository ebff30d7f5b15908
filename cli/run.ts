import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAssignment } from '../src/assignment';
import { adviceFor } from '../src/report/advice';
import { chromeTrace } from '../src/report/chrome-trace';
import { withoutEvents } from '../src/report/profile';
import { emptyReport, type Report } from '../src/report/report';
import { runCases, solutionFiles, wantsOneRun } from './assignment';
import { SOFTWARE } from './chromium';
import { exitStatus, type RunOptions, requestFrom } from './options';
import { adapterText, plain, progressPrinter, reportText } from './print';
import { Session, type SessionRun } from './session';

const asJson = (report: Report) =>
  `${JSON.stringify({ ...withoutEvents(report), advice: adviceFor(report) }, null, 2)}\n`;

async function saveOutput(session: Session, report: Report, folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'report.json'), asJson(report));
  const trace = chromeTrace(report);
  if (trace) writeFileSync(join(folder, 'trace.json'), trace);
  for (const name of report.files) {
    // The experiment chooses these names, and must not reach outside the folder.
    const safeName = name.replace(/[^\p{L}\p{N}._ -]|^\./gu, '_');
    writeFileSync(join(folder, safeName), await session.exportFile(name));
  }
}

async function reportOf(request: SessionRun, options: RunOptions): Promise<Report> {
  const { software, simulator, out } = options;
  const session = await Session.open(software || simulator ? [SOFTWARE] : undefined);
  try {
    const report = await session.run({ ...request, onEvent: progressPrinter() });
    if (options.json && report.adapter) console.error(`Ran on ${plain(adapterText(report))}.`);
    if (out) {
      await saveOutput(session, report, out).catch((error: Error) => {
        report.problems.push({
          kind: 'usage',
          message: `The output could not be saved: ${error.message.split('\n')[0]}`,
        });
        report.verdict = 'error';
      });
    }
    return report;
  } finally {
    await session.close();
  }
}

const printed = (report: Report, { json }: RunOptions) => ({
  verdict: report.verdict,
  text: json ? asJson(report).trimEnd() : reportText(report),
});

async function outcomeOf(target: string, options: RunOptions) {
  const request = await requestFrom(target, options);
  if (isAssignment(request.files) && !wantsOneRun(options)) return runCases(request, options);
  const files = options.solution ? solutionFiles(request) : request.files;
  return printed(await reportOf({ ...request, files }, options), options);
}

/** Gives the exit status. */
export async function run(target: string, options: RunOptions): Promise<number> {
  const { verdict, text } = await outcomeOf(target, options).catch((error: Error & { kind?: string }) =>
    printed(emptyReport([{ kind: error.kind === 'data' ? 'data' : 'usage', message: error.message }]), options),
  );
  process.stdout.write(`${text}\n`);
  return exitStatus(verdict, options);
}
