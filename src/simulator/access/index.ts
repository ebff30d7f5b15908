/** The access model: segments, bank conflicts and active lanes for each access and branch of a kernel. */
import { type AccessPattern, type BranchPattern, type Pattern, type Visit, WARP_LANES } from '../../report/access';
import { bankCost, segmentCost } from '../../report/access-costs';
import type { Dispatch, Program, Site } from '../interface';
import { type Gathered, type Gathering, gatherWarps, type Limits } from './warps';

/** A function is compiled once for each variable that it is given a pointer to, so sites can share an id. */
const idOf = (site: Site) =>
  [site.start, site.end, ...(site.kind === 'access' ? [site.action, site.variable] : [])].join(' ');

/** How a texture's texels lie in memory is the driver's secret. */
function patternOf(site: Site): Pattern | undefined {
  const { file, line, text } = site;
  const spot = { id: idOf(site), file, line, text: text.replace(/\s+/g, ' '), visits: 0, lanes: 0 };
  if (site.kind === 'branch' || site.kind === 'selector')
    return { ...spot, kind: 'branch', isSwitch: site.kind === 'selector', splits: 0, ways: [] };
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
  readonly #patterns = new Map<string, Pattern>();

  get patterns(): Pattern[] {
    return [...this.#patterns.values()]
      .filter(({ visits }) => visits)
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  }

  /** `program` is compiled with `observe`. */
  add(program: Program, dispatch: Dispatch & { only: Iterable<number> }, limits: Limits): Gathered {
    const bySite = program.sites.map((site) => {
      const pattern = patternOf(site);
      if (pattern && !this.#patterns.has(pattern.id)) this.#patterns.set(pattern.id, pattern);
      return pattern && this.#patterns.get(pattern.id);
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

/** The first visits of one lane's warp to the access whose pattern has this id. */
export function visitsOfWarp(
  program: Program,
  dispatch: Dispatch,
  { workgroup, lane, id }: { workgroup: number; lane: number; id: string },
  most: number,
): Visit[] {
  const first = lane - (lane % WARP_LANES);
  const isWanted = program.sites.map((site) => idOf(site) === id);
  const visits: Visit[] = [];
  const take = ({ site, lanes, values }: Gathering) => {
    if (!isWanted[site] || lanes[0] < first || lanes[0] >= first + WARP_LANES || visits.length === MOST_VISITS) return;
    visits.push(Array.from({ length: WARP_LANES }, (_, i) => values[lanes.indexOf(first + i)] ?? -1));
  };
  gatherWarps(program, { ...dispatch, only: [workgroup] }, { enough: most, most }, take);
  return visits;
}
