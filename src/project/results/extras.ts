/** Checks what travels with a project, on its way out and on its way in. */
import * as z from 'zod/mini';
import { type Project, parseStored } from '../project';
import type { Extras, Results, Shared } from '../shared';
import type { Sizing } from '../sizing';
import { name, object, oneOf, positiveMs } from './fields';
import { reportSchema } from './report-schema';
import { sweepSchema } from './sweep-schema';

const { optional } = z;

export const resultsSchema = object<Results>({
  author: optional(name),
  code: name,
  data: optional(name),
  report: optional(reportSchema),
  sweep: optional(sweepSchema),
});

const sizing = object<Sizing>({
  gpu: oneOf<Sizing['gpu']>({ software: true, integrated: true, fast: true }),
  ms: positiveMs,
});

const hints = z.object({
  panel: z.catch(optional(name), undefined),
  sizing: z.catch(optional(sizing), undefined),
  results: optional(z.unknown()),
});

/** Cuts them to the bounds that a reader holds them to. */
export const checkedExtras = ({ results, ...rest }: Extras): Extras => ({
  ...rest,
  results: results && parseStored(resultsSchema, results, 'The record of these results'),
});

/** `stored` is the object that held the project. Results that cannot be read cost the reader nothing else. */
export function withExtras(project: Project, stored: unknown): Shared {
  const { results, ...rest } = hints.parse(stored);
  const read = optional(resultsSchema).safeParse(results);
  if (read.success) return { project, ...rest, results: read.data, cautions: [] };
  const field = read.error.issues[0].path.join('.').slice(0, 80) || 'results';
  const caution = `The author's results are left out: they are damaged, too large or from a newer Kernelpad (${field}).`;
  return { project, ...rest, cautions: [caution] };
}
