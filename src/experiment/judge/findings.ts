/** Turns what a check returned into what the report says of a variant. */
import { usage } from '../../gpu/errors';
import type { Problem, SourceLocation, VariantReport } from '../../report/report';
import type { CheckResult } from '../compare';
import { canShare } from '../threads/memory';

export type Finding = Pick<VariantReport, 'verdict' | 'note' | 'summary' | 'threads'> & { problems: Problem[] };

export function checkResultOf(returned: unknown, where: SourceLocation): CheckResult {
  if (typeof returned === 'boolean') return { pass: returned };
  if (typeof (returned as CheckResult)?.pass === 'boolean') return returned as CheckResult;
  throw usage('A check must return true, false or { pass, message }.', where);
}

/** One problem for each line of the message that has a mismatch of its own, and one for the rest. */
export function problemsOf({ message = 'The check failed.', mismatches = [] }: CheckResult): Problem[] {
  let lines = String(message).split('\n');
  const problems = mismatches.map((mismatch): Problem => {
    const own = lines.find((line) => line.includes(`${mismatch.first.at} is `));
    lines = lines.filter((line) => line !== own);
    return { kind: 'mismatch', message: own ?? `${mismatch.output} differs from the reference.`, mismatch };
  });
  return lines.length ? [{ kind: 'mismatch', message: lines.join('\n') }, ...problems] : problems;
}

/** As JSON holds it, which has no typed arrays, NaN or BigInt. */
export function plainSummary(summary: unknown): Record<string, unknown> {
  const plain = (_: string, value: unknown) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
    return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;
  };
  return JSON.parse(JSON.stringify({ ...(summary as object) }, plain));
}

/** Without a `summary`, the output's own single values. */
export function defaultSummary(output: unknown): Record<string, unknown> {
  const isSingle = (value: unknown) => ['number', 'string', 'boolean', 'bigint'].includes(typeof value);
  if (isSingle(output)) return { result: output };
  return output?.constructor === Object
    ? Object.fromEntries(Object.entries(output as object).filter(([, value]) => isSingle(value)))
    : {};
}

/** A time on threads means little without their number. */
export function withThreads(finding: Finding, threads?: number): Finding {
  if (!threads) return finding;
  const why = canShare ? '' : ', as threads can share memory only on a page that is cross-origin isolated';
  const sentence = `It ran on ${threads > 1 ? `${threads} threads` : `one thread${why}`}.`;
  return { ...finding, threads, note: [finding.note, sentence].join(' ').trim() };
}
