/** A report as it may come from a stranger. Whatever passes can be drawn by every dashboard, in a bounded time. */
import * as z from 'zod/mini';
import type { AdapterSummary } from '../../report/adapter';
import type { ActivityKind, Profile, RankedActivity, TimelineEvent, Waiting } from '../../report/profile';
import { LANES } from '../../report/profile';
import type * as R from '../../report/report';
import { PHASES, REPORT_VERSION } from '../../report/report';
import { MOST_EVENTS } from '../../report/timeline';
import {
  amount,
  count,
  firstOf,
  flag,
  leftOut,
  list,
  ms,
  name,
  object,
  oneOf,
  positiveMs,
  prose,
  record,
} from './fields';
import { raceCheck } from './race-schema';

const { optional } = z;
export const MOST_VARIANTS = 64;
const MOST_ACTIVITIES = 1000;
const MOST_SUMMARY_ROWS = 200;
const LONGEST_SUMMARY_VALUE = 1000;

export const verdict = oneOf<R.Verdict>({ pass: true, fail: true, unchecked: true, error: true });
export const paramValue = z.union([z.number(), prose, z.boolean()]);
export const params = record(paramValue, 200);
const place = { file: optional(name), line: optional(count) };
const work = optional(object<R.Work>({ bytes: optional(amount), operations: optional(amount) }));

export const adapter = object<AdapterSummary>({
  name,
  vendor: name,
  software: z.boolean(),
  features: firstOf(name, 100),
  simulator: optional(z.object({ subgroupSize: count })),
});

const difference = object<R.Difference>({ at: name, expected: prose, actual: prose });

const problem = object<R.Problem>({
  ...place,
  kind: oneOf<R.ProblemKind>({
    compile: true,
    binding: true,
    mismatch: true,
    'out-of-bounds': true,
    'endless-loop': true,
    assert: true,
    race: true,
    data: true,
    limit: true,
    usage: true,
    exception: true,
    device: true,
    'device-lost': true,
    'no-webgpu': true,
    'out-of-memory': true,
    stopped: true,
  }),
  message: prose,
  other: optional(z.object(place)),
  variant: optional(name),
  mismatch: optional(
    object<R.Mismatch>({
      output: name,
      differing: count,
      total: count,
      first: difference,
      worst: difference,
      tolerance: prose,
    }),
  ),
});
export const problems = firstOf(problem, 50);

const part = optional(ms);
const phases = { computeMs: part, uploadMs: part, readbackMs: part, hostMs: part, waitMs: part };

const timing = object<R.Timing>({
  ...phases,
  wallMs: positiveMs,
  repeats: count,
  minMs: positiveMs,
  maxMs: positiveMs,
  quartilesMs: z.tuple([positiveMs, positiveMs]),
  coldMs: ms,
  compileMs: part,
  setup: optional(object<R.Split>({ ...phases, wallMs: ms })),
  endToEndMs: positiveMs,
  uploadBytes: optional(amount),
  readbackBytes: optional(amount),
  dispatches: optional(amount),
  drift: optional(z.number()),
  estimated: optional(
    object<NonNullable<R.Timing['estimated']>>({ phases: list(z.enum(PHASES), PHASES.length), reason: prose }),
  ),
}).check(z.refine(({ wallMs, endToEndMs }) => wallMs <= endToEndMs));

const kernel = object<R.KernelProfile>({
  name,
  calls: count,
  totalMs: ms,
  estimated: flag,
  pipelines: optional(count),
  compileMs: part,
  work,
});

const activity = object<RankedActivity>({
  ...place,
  kind: oneOf<ActivityKind>({
    kernel: true,
    copy: true,
    upload: true,
    readback: true,
    host: true,
    wait: true,
    latency: true,
  }),
  name,
  span: optional(firstOf(name, 8)),
  calls: count,
  bytes: optional(amount),
  repeated: optional(object<NonNullable<RankedActivity['repeated']>>({ ...place, bytes: amount })),
  workgroups: optional(amount),
  replayed: flag,
  totalMs: ms,
  criticalMs: ms,
  projected: optional(object<NonNullable<RankedActivity['projected']>>({ halvedMs: ms, goneMs: ms })),
  waiting: optional(object<Waiting>({ count, ms, causes: firstOf(z.object({ activity: count, ms }), 20) })),
});

const event = object<TimelineEvent>({
  activity: count,
  lane: z.enum(LANES),
  start: ms,
  end: ms,
  calls: count,
  isWait: flag,
  critical: flag,
});

const pointsAtActivities = ({ activities, events = [] }: Profile) =>
  [...events, ...activities.flatMap(({ waiting }) => waiting?.causes ?? [])].every(
    (each) => each.activity < activities.length,
  );

const profile = object<Profile>({
  wallMs: ms,
  activities: list(activity, MOST_ACTIVITIES),
  events: optional(list(event, MOST_EVENTS)),
  estimated: flag,
}).check(z.refine(pointsAtActivities));

/** A short text cannot nest deeply. JSON has no NaN or infinity, so those become words. */
function plainValue(value: unknown): unknown {
  const inWords = (_: string, each: unknown) =>
    typeof each === 'bigint' || (typeof each === 'number' && !Number.isFinite(each)) ? String(each) : each;
  try {
    const json = JSON.stringify(value ?? null, inWords);
    if (json.length <= LONGEST_SUMMARY_VALUE) return JSON.parse(json);
  } catch {
    // It nests too deeply to be written.
  }
  return 'too long to share';
}

/** What a sweep's reading has of a variant. */
export const reading = {
  name,
  device: z.enum(['cpu', 'gpu']),
  verdict: z.union([verdict, z.literal('skipped')]),
  reference: flag,
  note: optional(prose),
  timing: optional(timing),
};

const variant = object<R.VariantReport>({
  ...reading,
  summary: record(z.pipe(z.unknown(), z.transform(plainValue)), MOST_SUMMARY_ROWS),
  threads: optional(count),
  kernels: optional(firstOf(kernel, 200)),
  profile: optional(profile),
  races: optional(raceCheck),
  access: leftOut,
  traffic: leftOut,
});

const fitOneTable = (variants: R.VariantReport[]) =>
  new Set(variants.flatMap(({ summary }) => Object.keys(summary))).size <= MOST_SUMMARY_ROWS;

export const reportSchema = object<R.Report>({
  version: z.literal(REPORT_VERSION),
  verdict,
  problems,
  variants: list(variant, MOST_VARIANTS).check(z.refine(fitOneTable)),
  params,
  preset: optional(name),
  seed: z.number(),
  notes: firstOf(prose, 50),
  work,
  adapter: optional(adapter),
  browser: name,
  needs: firstOf(name, 100),
  files: firstOf(name, 100),
});
