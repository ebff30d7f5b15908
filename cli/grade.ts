import { existsSync, fstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readText } from '../src/data';
import { count } from '../src/data/wording';
import {
  AmbiguousColumns,
  fetchSubmission,
  Grading,
  gradesCsv,
  type Row,
  readClassFile,
  readFolder,
  type Submission,
  summaryOf,
  type Wanted,
  wantedBy,
} from '../src/grading';
import { folderAt } from './folder';
import { openJournal } from './journal';
import { INTERRUPTED, type MachineOptions, withMachines } from './machines';
import { projectFrom } from './options';
import { printNotice } from './print';

interface GradeOptions extends MachineOptions {
  data?: string[];
  nameColumn?: string[];
  linkColumn?: string;
  fetch?: boolean;
  restart?: boolean;
  seed?: number;
  timeLimit?: number;
  json?: boolean;
  out?: string;
}

async function readSubmissions(path: string, wanted: Wanted, options: GradeOptions): Promise<Submission[]> {
  if (!existsSync(path)) throw new Error(`There is no file or folder at ${path}.`);
  if (statSync(path).isDirectory()) return readFolder(folderAt(path), wanted, readdirSync(path));
  const columns = { name: options.nameColumn, link: options.linkColumn };
  return readClassFile({ name: basename(path), bytes: readFileSync(path) }, wanted, columns).catch((error) => {
    if (error instanceof AmbiguousColumns) error.message += ` Choose with --${error.role}-column.`;
    throw error;
  });
}

async function fetchAll(submissions: Submission[], wanted: Wanted): Promise<void> {
  for (const [index, submission] of submissions.entries()) {
    if (submission.hosted) printNotice(`Fetching ${submission.hosted}`);
    submissions[index] = await fetchSubmission(submission, wanted);
  }
}

function write(rows: Row[], { json, out }: GradeOptions): void {
  const csv = gradesCsv(rows);
  // JSON leaves the second set of control characters as they are, and terminals obey some.
  const escaped = (char: string) => `\\u00${char.charCodeAt(0).toString(16)}`;
  const list = `${JSON.stringify(rows, null, 2).replace(/[\x7f-\x9f]/g, escaped)}\n`;
  // Sent to a file, the CSV keeps the mark by which a spreadsheet reads its names rightly.
  process.stdout.write(json ? list : fstatSync(1).isFile() ? csv : readText({ name: 'grades.csv', bytes: csv }));
  if (!out) return;
  writeFileSync(join(out, 'grades.csv'), csv);
  writeFileSync(join(out, 'grades.json'), list);
}

/** Gives the exit status. */
export async function grade(target: string, path: string, options: GradeOptions): Promise<number> {
  const project = await projectFrom(target, { data: options.data });
  const wanted = wantedBy(project);
  const submissions = await readSubmissions(path, wanted, options);
  if (options.out) mkdirSync(options.out, { recursive: true });
  if (options.fetch) await fetchAll(submissions, wanted);

  const journal = openJournal(target, path);
  if (options.restart) journal.remove();
  const { seed, timeLimit, simulator } = options;
  const grading = new Grading(project, submissions, journal.read(), { seed, timeLimit, simulator });
  const { rows, resumption } = grading;
  if (resumption) printNotice(resumption);
  const onRow = ({ name, verdict, points, maxPoints, machine }: Row) => {
    const score = points === null ? '' : `, ${points} of ${maxPoints}`;
    printNotice(
      `${rows.length - grading.left}/${rows.length} ${name}: ${verdict}${score}${machine ? ` on ${machine}` : ''}`,
    );
  };
  const { result: ending, interrupted } = await withMachines(options, (machines, signal) =>
    grading.run(machines, { record: journal.record, onRow, onLoss: printNotice, signal }),
  );
  if (ending) printNotice(ending);
  if (ending && !interrupted && !rows.some(({ cases }) => cases)) return 2;

  write(rows, options);
  printNotice(summaryOf(rows));
  if (rows.some(({ unverified }) => unverified))
    printNotice('Students could edit TypeScript, so counts and race results are unverified.');
  const hosted = submissions.filter(({ hosted }) => hosted).length;
  if (hosted && !options.fetch) printNotice(`Add --fetch to download ${count(hosted, 'hosted file')}.`);
  const isWhole = rows.every(({ verdict }) => verdict !== 'ungraded');
  if (isWhole) journal.remove();
  else if (grading.left) printNotice('The same command goes on from here.');
  return interrupted ? INTERRUPTED : ending ? 2 : isWhole ? 0 : 1;
}
