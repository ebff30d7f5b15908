/** Grades a class, for the page and the command line alike, and takes up an interrupted grading from its journal. */
import { type Files, pointsOf, readAssignment, refuseMissingData } from '../assignment';
import { count } from '../data/wording';
import { crcOfText, hashData } from '../project/bytes';
import type { Project } from '../project/project';
import { codeMark } from '../project/shared';
import { MachinePool, NoMachine } from '../sandbox/machine-pool';
import { type Conditions, Examiner, type GradingMachine } from './examiner';
import { type Grade, gradeUnread, headsOf, personOf, type Row, rowOf, ungraded, WAITING } from './rows';
import type { Submission } from './submissions';

/** A line of the journal. One without a grade says that a submission was started. */
export interface Entry {
  assignment: string;
  person: string;
  code: string;
  grade?: Grade;
}

export interface Watcher {
  /** Nothing goes on until the entry is stored. */
  record(entry: Entry): unknown;
  onStart?(row: Row): void;
  /** For each row that gets its grade. */
  onRow?(row: Row, index: number): void;
  onLoss?(message: string): void;
  signal?: AbortSignal;
}

/** The rows with the same student and the same code, which are run once. */
interface Job extends Entry {
  files: Files;
  indices: number[];
  starts: number;
}

export class Grading {
  readonly rows: Row[];
  /** What became of the journal's grades, if it had any. */
  readonly resumption?: string;
  readonly #heads: ReturnType<typeof headsOf>;
  readonly #jobs: Job[];

  constructor(
    private readonly project: Project,
    submissions: Submission[],
    journal: Entry[] = [],
    private readonly conditions: Conditions = {},
  ) {
    const { files, data, loopBudget } = project;
    refuseMissingData(project);
    const { seed, timeLimit, simulator } = conditions;
    const dataMarks = data.map(({ slot, name, bytes }) => [slot, name, hashData(bytes)]);
    const assignment = crcOfText(
      JSON.stringify([codeMark(files), dataMarks, loopBudget, seed, timeLimit, Boolean(simulator)]),
    );
    this.#heads = headsOf(submissions, pointsOf(readAssignment(files).cases));
    this.rows = submissions.map((each, i) => rowOf(this.#heads[i], each.files ? ungraded(WAITING) : gradeUnread(each)));

    const jobs = new Map<string, Job>();
    for (const [index, submission] of submissions.entries()) {
      const { files } = submission;
      if (!files) continue;
      const [person, code] = [personOf(submission), crcOfText(JSON.stringify(files))];
      if (!jobs.has(person + code))
        jobs.set(person + code, { assignment, person, code, files, indices: [], starts: 0 });
      jobs.get(person + code)?.indices.push(index);
    }
    for (const entry of journal) {
      const job = entry.assignment === assignment ? jobs.get(entry.person + entry.code) : undefined;
      if (job && entry.grade) this.#settle(job, entry.grade);
      else if (job) job.starts++;
    }
    // What was running when a grading ended may have ended it, so it cannot hold up the others again.
    this.#jobs = [...jobs.values()].sort((a, b) => a.starts - b.starts);
    this.resumption = this.#describeResumption(
      journal.filter(({ grade }) => grade),
      assignment,
      jobs,
    );
  }

  /** How many rows still need a machine. */
  get left(): number {
    return this.#jobs.reduce((sum, job) => sum + (job.grade ? 0 : job.indices.length), 0);
  }

  /** Gives why it ended early, if it did. The rows that it did not reach are `ungraded`. */
  async run(
    machines: GradingMachine[],
    { record, onStart, onRow, onLoss, signal }: Watcher,
  ): Promise<string | undefined> {
    const queue = this.#jobs.filter(({ grade }) => !grade);
    if (!queue.length) return undefined;
    const examiner = new Examiner(this.project, this.conditions, signal);
    const pool = new MachinePool(machines, { vet: (machine) => examiner.vet(machine), onLoss, signal });
    let ending: string | undefined;
    const work = async () => {
      for (let job = queue.shift(); job && !ending; job = queue.shift()) {
        const { assignment, person, code, files, indices } = job;
        try {
          const grade = await pool.use(async (machine) => {
            await record({ assignment, person, code });
            onStart?.(this.rows[indices[0]]);
            return examiner.grade(machine, files);
          });
          await record({ assignment, person, code, grade });
          this.#settle(job, grade);
        } catch (error) {
          const { message } = error as Error;
          if (signal?.aborted || error instanceof NoMachine) {
            ending = signal?.aborted ? 'Stopped.' : message;
            return;
          }
          for (const i of indices)
            this.rows[i] = rowOf(this.#heads[i], ungraded(`The machine failed twice on it. ${message}`));
        }
        for (const index of indices) onRow?.(this.rows[index], index);
      }
    };
    await Promise.all(machines.map(work));
    pool.close();
    return ending;
  }

  #settle(job: Job, grade: Grade): void {
    job.grade = grade;
    for (const index of job.indices) this.rows[index] = rowOf(this.#heads[index], grade);
  }

  #describeResumption(graded: Entry[], assignment: string, jobs: Map<string, Job>): string | undefined {
    if (!graded.length) return undefined;
    const current = graded.filter((entry) => entry.assignment === assignment);
    if (!current.length) return 'The assignment or its options have changed, so the earlier grades are not used.';
    const outdated = new Set(
      current.filter(({ person, code }) => !jobs.has(person + code)).map(({ person }) => person),
    );
    const changed = this.#jobs.filter(({ person, grade }) => !grade && outdated.has(person)).length;
    const kept = `${count(this.#jobs.filter(({ grade }) => grade).length, 'grade')} kept from earlier.`;
    return changed ? `${kept} Changed since, and so graded again: ${count(changed, 'submission')}.` : kept;
  }
}
