import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adviceFor } from '../src/report/advice';
import { chromeTrace } from '../src/report/chrome-trace';
import { withoutEvents } from '../src/report/profile';
import { emptyReport, type Report } from '../src/report/report';
import { SOFTWARE } from './chromium';
import { exitStatus, type RunOptions, requestFrom } from './options';
import { adapterText, plain, progressPrinter, reportText } from './print';
import { Session } from './session';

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

async function reportOf(target: string, options: RunOptions): Promise<Report> {
  const request = await requestFrom(target, options);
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

/** Gives the exit status. */
export async function run(target: string, options: RunOptions): Promise<number> {
  const report = await reportOf(target, options).catch((error: Error & { kind?: string }) =>
    emptyReport([{ kind: error.kind === 'data' ? 'data' : 'usage', message: error.message }]),
  );
  process.stdout.write(options.json ? asJson(report) : `${reportText(report)}\n`);
  return exitStatus(report.verdict, options);
}
