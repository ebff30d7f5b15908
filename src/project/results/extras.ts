/** Checks what travels with a project, on its way out and on its way in. */
import * as z from 'zod/mini';
import { formatCount } from '../../report/format';
import { type Project, ProjectError } from '../project';
import type { Extras, Results, Shared } from '../shared';
import type { Sizing } from '../sizing';
import { name, object, oneOf, positiveMs } from './fields';
import { reportSchema } from './report-schema';
import { sweepSchema } from './sweep-schema';

const { optional } = z;
const MOST_OF_A_KIND = 2000;

const fieldOf = ({ issues }: z.core.$ZodError) => issues[0].path.join('.').slice(0, 80) || 'results';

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
export function checkedExtras({ results, ...rest }: Extras): Extras {
  const read = optional(resultsSchema).safeParse(results);
  if (!read.success) throw new ProjectError(`These results are too large to share (${fieldOf(read.error)}).`);
  return { ...rest, results: read.data };
}

/** Past these the page could not list a project, however few bytes it has. */
function refuseCrowded({ files, params, data, missingData = [], variants = [] }: Project): void {
  const counts = {
    files: Object.keys(files).length,
    settings: Object.keys(params).length + variants.length,
    'data files': data.length + missingData.length,
  };
  for (const [what, count] of Object.entries(counts)) {
    if (count > MOST_OF_A_KIND) {
      throw new ProjectError(
        `This project is too large: it has ${formatCount(count)} ${what}, and the limit is ${formatCount(MOST_OF_A_KIND)}.`,
      );
    }
  }
}

/** `stored` is the object that held the project. Results that cannot be read cost the reader nothing else. */
export function withExtras(project: Project, stored: unknown): Shared {
  refuseCrowded(project);
  const { results, ...rest } = hints.parse(stored);
  const read = optional(resultsSchema).safeParse(results);
  if (read.success) return { project, ...rest, results: read.data, cautions: [] };
  const caution = `The author's results are left out: they are damaged, too large or from a newer Kernelpad (${fieldOf(read.error)}).`;
  return { project, ...rest, cautions: [caution] };
}
