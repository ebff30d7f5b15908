/** A race check as it may come from a stranger. */
import * as z from 'zod/mini';
import type { KernelCoverage, RaceCheck, RaceFinding, RaceGap, RaceParty } from '../../report/races';
import { amount, count, firstOf, name, object, prose } from './fields';

const triple = z.tuple([count, count, count]);

const party = object<RaceParty>({
  file: name,
  line: count,
  action: z.enum(['read', 'write', 'atomic read', 'atomic write', 'wait', 'skip']),
  invocation: object<RaceParty['invocation']>({ global: triple, workgroup: triple, lane: count }),
});

const finding = object<RaceFinding>({
  kind: z.enum(['race', 'barrier', 'same-value']),
  message: prose,
  file: name,
  line: count,
  first: party,
  second: party,
  element: z.optional(name),
  count: amount,
  kernel: name,
  dispatch: count,
});

const coverage = object<KernelCoverage>({
  name,
  file: name,
  dispatches: count,
  checked: count,
  workgroups: amount,
  checkedWorkgroups: amount,
});

export const raceCheck = object<RaceCheck>({
  findings: firstOf(finding, 50),
  kernels: firstOf(coverage, 200),
  gaps: firstOf(object<RaceGap>({ message: prose, file: z.optional(name), line: z.optional(count) }), 50),
  complete: z.boolean(),
  steps: amount,
  budget: amount,
  subgroupSize: z.optional(count),
});
