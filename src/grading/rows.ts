/** The outcome of a grading: a row for each submission, as plain values and as CSV. */
import type { CaseResult, Outcome } from '../assignment';
import { toCsv } from '../data/table/write-table';
import { count } from '../data/wording';
import type { Submission } from './submissions';

export interface Grade {
  /** `ungraded` is no fault of the student's, and has no points. */
  verdict: Outcome | 'ungraded';
  points: number | null;
  reason: string;
  /** Null where nothing ran. */
  seed: number | null;
  /** TypeScript is editable, so counts and race results could be faked. */
  unverified?: boolean;
  /** The adapter, and the host of a remote one. */
  device?: string;
  machine?: string;
  cases?: CaseResult[];
}

export interface Row extends Grade, Pick<Submission, 'name' | 'id' | 'submitted' | 'source'> {
  maxPoints: number;
  note: string;
}

export const WAITING = 'Grading has not reached it.';

export const ungraded = (reason: string): Grade => ({ verdict: 'ungraded', points: null, reason, seed: null });

/** The grade of what has nothing to run. */
export function gradeUnread({ hosted, fault = '' }: Submission): Grade {
  if (!hosted) return { verdict: 'error', points: 0, reason: fault, seed: null };
  return ungraded(fault || `It names a file at ${new URL(hosted).host}, which was not fetched.`);
}

/** One line, which steers no terminal and does not reverse the text after it. */
const oneLine = (text: string) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD')
    .trim();

export const personOf = ({ name, id }: Submission) => JSON.stringify([name.toLowerCase(), id]);

/** Rows without their grades. None is merged with another: only the teacher knows a resubmission from a namesake. */
export function headsOf(submissions: Submission[], maxPoints: number): Omit<Row, keyof Grade>[] {
  const totals = new Map<string, number>();
  const places = submissions.map((submission) => {
    const person = personOf(submission);
    totals.set(person, (totals.get(person) ?? 0) + 1);
    return totals.get(person);
  });
  return submissions.map((submission, index) => {
    const { name, id, submitted, source, note } = submission;
    const total = totals.get(personOf(submission)) as number;
    const repeat =
      total > 1 && `Submission ${places[index]} of ${total} ${id ? 'by this student' : 'under this name'}.`;
    return {
      name: oneLine(name),
      id: id && oneLine(id),
      submitted: submitted && oneLine(submitted),
      source: oneLine(source),
      maxPoints,
      note: oneLine([repeat, note].filter(Boolean).join(' ')),
    };
  });
}

export function rowOf(
  { name, ...head }: Omit<Row, keyof Grade>,
  { verdict, points, reason, seed, ...rest }: Grade,
): Row {
  return {
    name,
    verdict,
    points,
    reason: oneLine(reason),
    seed,
    ...head,

    ...rest,
  };
}

const COLUMNS = [
  'name',
  'verdict',
  'points',
  'reason',
  'seed',
  'maxPoints',
  'id',
  'submitted',
  'source',
  'note',
] as const;

export function gradesCsv(rows: Row[]): Uint8Array {
  const cellsOf = (row: Row) => [
    ...COLUMNS.map((column) => row[column]),
    row.unverified ? 'counts and races' : '',
    row.device,
    row.machine,
  ];
  return toCsv(rows.map(cellsOf), [...COLUMNS, 'unverified', 'device', 'machine']);
}

export function summaryOf(rows: Row[]): string {
  const words = { pass: 'passed', fail: 'failed', error: 'could not run', ungraded: 'not graded' };
  const parts = Object.entries(words).flatMap(([verdict, word]) => {
    const { length } = rows.filter((row) => row.verdict === verdict);
    return length ? `${length} ${word}` : [];
  });
  return `${count(rows.length, 'submission')}: ${parts.join(', ')}.`;
}
