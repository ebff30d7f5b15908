/** The access model: segments, bank conflicts and active lanes for each access and branch of a kernel. */
import { type AccessPattern, type BranchPattern, type Pattern, type Visit, WARP_LANES } from '../../report/access';
import type { Dispatch, Program, Site } from '../interface';
import { bankCost, segmentCost } from './costs';
import { type Gathered, type Gathering, gatherWarps, type Limits } from './warps';

/** A function is compiled once for each variable that it is given a pointer to, so sites can share an id. */
const idOf = (site: Site) =>
  [site.start, site.end, ...(site.kind === 'access' ? [site.action, site.variable] : [])].join(' ');

/** How a texture's texels lie in memory is the driver's secret. */
function patternOf(site: Site): Pattern | undefined {
  const { file, line, text } = site;
  const spot = { id: idOf(site), file, line, text: text.replace(/\s+/g, ' '), visits: 0, lanes: 0 };
  if (site.kind === 'branch') return { ...spot, kind: 'branch', splits: 0, ways: [] };
  if (site.kind !== 'access' || site.space === 'texture') return undefined;
  const { action, space, variable, bytes } = site;
  return { ...spot, kind: 'access', action, space, variable, bytes, cost: 0, fewest: 0 };
}

function countAccess(pattern: AccessPattern, values: number[]): void {
  const addresses = values.sort((a, b) => a - b);
  const { cost, fewest } =
    pattern.space === 'workgroup'
      ? bankCost(addresses, pattern.bytes, pattern.action === 'atomic write')
      : segmentCost(addresses, pattern.bytes);
  pattern.cost += cost;
  pattern.fewest += fewest;
}

function countBranch(pattern: BranchPattern, values: number[]): void {
  const { ways } = pattern;
  const taken = new Set(values);
  while (ways.length <= Math.max(1, ...taken)) ways.push({ visits: 0, lanes: 0 });
  for (const way of taken) ways[way].visits++;
  for (const way of values) ways[way].lanes++;
  if (taken.size > 1) pattern.splits++;
}

/** Adds up dispatches of one kernel. */
export class PatternCounter {
  readonly #patterns = new Map<string, Pattern | undefined>();

  get patterns(): Pattern[] {
    return [...this.#patterns.values()]
      .flatMap((pattern) => (pattern?.visits ? [pattern] : []))
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  }

  /** `program` is compiled with `observe`. */
  add(program: Program, dispatch: Dispatch & { only: Iterable<number> }, limits: Limits): Gathered {
    const bySite = program.sites.map((site) => {
      if (site.kind !== 'access' && site.kind !== 'branch') return undefined;
      if (!this.#patterns.has(idOf(site))) this.#patterns.set(idOf(site), patternOf(site));
      return this.#patterns.get(idOf(site));
    });
    return gatherWarps(program, dispatch, limits, ({ site, values }) => {
      const pattern = bySite[site];
      if (!pattern) return;
      pattern.visits++;
      pattern.lanes += values.length;
      if (pattern.kind === 'access') countAccess(pattern, values);
      else countBranch(pattern, values);
    });
  }
}

const MOST_VISITS = 256;

/** The first visits of one lane's warp to each access, by the pattern's id. */
export function visitsOfWarp(
  program: Program,
  dispatch: Dispatch,
  { workgroup, lane }: { workgroup: number; lane: number },
  most: number,
): Record<string, Visit[]> {
  const first = lane - (lane % WARP_LANES);
  const visits: Record<string, Visit[]> = {};
  const take = ({ site, lanes, values }: Gathering) => {
    if (program.sites[site].kind !== 'access' || lanes[0] < first || lanes[0] >= first + WARP_LANES) return;
    const id = idOf(program.sites[site]);
    visits[id] ??= [];
    if (visits[id].length < MOST_VISITS)
      visits[id].push(Array.from({ length: WARP_LANES }, (_, i) => values[lanes.indexOf(first + i)] ?? -1));
  };
  gatherWarps(program, { ...dispatch, only: [workgroup] }, { enough: most, most }, take);
  return visits;
}
