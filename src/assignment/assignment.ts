/** `assignment.json`: the plain data that makes an experiment an assignment. Reading it runs no code. */
import * as z from 'zod/mini';
import { ProjectError } from '../project/project';
import { COUNT_NAMES } from '../report/counts';
import { ASSIGNMENT_FILE, type Files } from './names';

export const MOST_CASES = 100;
export const MOST_POINTS = 1_000_000;
export const LONGEST_TIME_LIMIT = 3600;
const DEFAULT_TIME_LIMIT = 30;

const amount = z.number().check(z.nonnegative());
const points = z._default(amount.check(z.lte(MOST_POINTS)), 1);

// Strict, as a misspelt "private" would hand a case to the students.
const goal = z
  .strictObject({
    count: z.enum(COUNT_NAMES),
    atMost: z.optional(amount),
    atLeast: z.optional(amount),
    points,
    /** Shown when it is missed. */
    advice: z.optional(z.string()),
  })
  .check(z.refine(({ atMost, atLeast }) => (atMost === undefined) !== (atLeast === undefined), 'one bound'));

const testCase = z.strictObject({
  name: z.string().check(z.trim(), z.minLength(1)),
  preset: z.optional(z.string()),
  params: z._default(z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])), {}),
  points,
  private: z._default(z.boolean(), false),
  goals: z._default(z.array(goal), []),
});

const schema = z.strictObject({
  /** Ties the students' copies to the teacher's. */
  id: z.optional(z.string()),
  editable: z.optional(z.array(z.string())),
  variant: z.optional(z.string()),
  cases: z.array(testCase).check(z.maxLength(MOST_CASES)),
  hints: z._default(z.array(z.string()), []),
  /** In seconds, for each case. */
  timeLimit: z._default(z.number().check(z.positive(), z.lte(LONGEST_TIME_LIMIT)), DEFAULT_TIME_LIMIT),
  checkRaces: z._default(z.boolean(), true),
  defaultLimits: z._default(z.boolean(), true),
  /** Present in a student's copy. */
  student: z.optional(
    z.strictObject({
      /** The editable files as they were given. */
      starter: z.record(z.string(), z.string()),
      privatePoints: amount,
      /** Present in what was handed in. */
      name: z.optional(z.string()),
    }),
  ),
});

export type Assignment = z.output<typeof schema>;
export type Case = Assignment['cases'][number];
export type Goal = Case['goals'][number];

function explain(issue: z.core.$ZodIssue): string {
  const field = issue.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  const subject = field.slice(1) || 'it';
  switch (issue.code) {
    case 'unrecognized_keys':
      return `${subject} has the unknown field "${issue.keys[0]}"`;
    case 'invalid_value':
      return `${subject} must be one of ${issue.values.join(', ')}`;
    case 'invalid_type':
      return `${subject} must be ${{ array: 'a list', object: 'an object', record: 'an object', boolean: 'true or false', string: 'text' }[issue.expected as string] ?? 'a number'}`;
    case 'too_big':
      return `${subject} must ${issue.origin === 'array' ? 'hold' : 'be'} at most ${issue.maximum}`;
    case 'too_small':
      if (issue.origin === 'string') return `${subject} must not be empty`;
      return `${subject} must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'custom':
      return `${subject} needs either "atMost" or "atLeast"`;
    default:
      return `${subject} must be a number, text, true or false`;
  }
}

/** Throws a `ProjectError` that names the mistake. */
export function readAssignment(files: Files): Assignment {
  const text = files[ASSIGNMENT_FILE];
  if (text === undefined) throw new ProjectError(`This is not an assignment: it has no ${ASSIGNMENT_FILE}.`);
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (error) {
    throw new ProjectError(
      `${ASSIGNMENT_FILE} is not valid JSON, which has straight double quotes, no comments and no comma before a closing bracket. ${(error as Error).message}`,
    );
  }
  const { data, error } = schema.safeParse(json);
  if (!data) throw new ProjectError(`In ${ASSIGNMENT_FILE}, ${explain(error.issues[0])}.`);
  return data;
}

export const withAssignment = (files: Files, assignment: Assignment): Files => ({
  ...files,
  [ASSIGNMENT_FILE]: `${JSON.stringify(assignment, null, 2)}\n`,
});

/** A sum without the noise of binary fractions. */
export const sumOfPoints = (points: number[]) => Number(points.reduce((sum, each) => sum + each, 0).toFixed(6));

export const pointsOf = (cases: Case[]) =>
  sumOfPoints(cases.flatMap((each) => [each, ...each.goals]).map(({ points }) => points));
