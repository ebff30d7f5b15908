/** A pattern in words, for the table and the editor's margin. */
import type { GutterNote } from '../../../src/editor/gutter';
import { activeShare, type Pattern } from '../../../src/report/access';
import { formatPercent, formatRatio } from '../../../src/report/format';

/** One segment more than the fewest, as from a row that is not aligned, is no cause for a warning. */
const POOR_RATIO = 1.5;
const POOR_SHARE = 0.75;

const mean = (sum: number, count: number) => (sum / count).toLocaleString('en', { maximumSignificantDigits: 3 });

export const isPoor = (pattern: Pattern) =>
  pattern.kind === 'branch' ? activeShare(pattern.ways) < POOR_SHARE : pattern.cost >= POOR_RATIO * pattern.fewest;

export function shortly(pattern: Pattern): string {
  if (pattern.kind === 'branch') return `${formatPercent(activeShare(pattern.ways))} active`;
  const { cost, fewest, visits, space } = pattern;
  const [one, many] = space === 'workgroup' ? ['pass', 'passes'] : ['segment', 'segments'];
  return `${mean(cost, visits)} ${cost === visits ? one : many}${cost > fewest ? `, ${formatRatio(cost / fewest)}` : ''}`;
}

export function atLength(pattern: Pattern): string {
  const { visits, lanes } = pattern;
  if (pattern.kind === 'branch') {
    const { ways, splits, isSwitch } = pattern;
    const nameOf = (way: number) => (isSwitch ? `in clause ${way + 1}` : `where it is ${Boolean(way)}`);
    const shares = ways.flatMap((way, i) => (way.visits ? `${formatPercent(activeShare([way]))} ${nameOf(i)}` : []));
    const split = splits ? `splits ${formatPercent(splits / visits)} of the warps that come here` : 'splits no warp';
    return `${split}. Lanes active: ${shares.join(', ')}.`;
  }
  const { action, space, cost, fewest } = pattern;
  const who = `is ${action.endsWith('read') ? 'read' : 'written'} by ${mean(lanes, visits)} of a warp’s lanes`;
  const least = cost > fewest ? `where ${mean(fewest, visits)} would do` : 'the fewest possible';
  if (space !== 'workgroup') return `${who}. Segments of 32 bytes touched: ${mean(cost, visits)}, ${least}.`;
  return `${who}. ${cost > fewest ? 'Banks conflict' : 'No bank conflict'}. Passes: ${mean(cost, visits)}, ${least}.`;
}

export function notesOf(patterns: Pattern[]): Record<string, GutterNote[]> {
  const notesIn = (inFile: Pattern[]) =>
    [...Map.groupBy(inFile, ({ line }) => line)].map(
      ([line, onLine]): GutterNote => ({
        line,
        tone: onLine.some(isPoor) ? 'poor' : 'good',
        title: 'Access model: counted on the simulator, not measured',
        remarks: onLine.map((pattern) => ({ code: pattern.text, text: atLength(pattern) })),
      }),
    );
  const files = [...Map.groupBy(patterns, ({ file }) => file)];
  return Object.fromEntries(files.map(([file, inFile]) => [file, notesIn(inFile)]));
}
