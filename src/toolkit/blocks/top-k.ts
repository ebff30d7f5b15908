/** The first k of each row in sorted order, without sorting it: each chunk picks its own k, and those are picked from in turn. */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import { type KernelText, U32 } from '../kernels/kernel-text';
import { tileConstants } from '../kernels/workgroup';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { generate, unpacked } from './generate';
import { orderFunction } from './order';
import { foldRows, SHORT_ROW } from './rows';
import { isWorthShortlisting, keepStretches, STRETCH, surveyStretches } from './shortlist';
import { sort } from './sort';

/** Beyond this k, a sort is quicker than k rounds. */
const MOST_ROUNDS = 128;
const ITEMS = 16;

export interface Picked {
  values: GpuArray;
  indices: GpuArray;
}

/** `indices` is absent where each value's index is its place in its row. */
type Candidates = { values: GpuArray; indices?: GpuArray };

export function topK(job: Job, from: Candidates, rows: number, out: Picked, largest: boolean): void {
  if (!out.values.length) return;
  const length = from.values.length / rows;
  const picks = out.values.length / rows;
  const keyed = (name: string, writes: object, reads: object = {}) => {
    const k = job.kernel(name + fusedLabel(job, from.values));
    for (const [binding, array] of Object.entries(writes)) k.write(binding, array);
    for (const [binding, array] of Object.entries(reads)) if (array) k.read(binding, array);
    k.counts({ rows, length, picks });
    declareSource(k, from.values);
    k.declare(`${orderFunction(out.values.element.name, largest)}

fn key_at(i: u32) -> u32 { return order_of(bitcast<u32>(element(i))); }`);
    return k;
  };
  const kernel = (name: string, to: Picked, chosen?: GpuArray) => {
    const k = keyed(name, to, { given_indices: from.indices, chosen });
    k.counts({ kept: to.values.length / rows });
    const index = from.indices ? 'given_indices[first + at]' : 'at';
    k.declare(`// \`first\` is where the row starts.
fn keep(place: u32, first: u32, at: u32) {
  values[place] = element(first + at);
  indices[place] = ${index};
}`);
    return k;
  };
  const roomFor = (kept: number, element = out.values.element) => ({
    values: job.temporary(element, rows * kept),
    indices: job.temporary(U32, rows * kept),
  });
  if (picks > MOST_ROUNDS) {
    const places = sortedPlaces(job, from.values, rows, largest);
    pickFromSorted(kernel('top_k_gather', out), places, out);
  } else if (picks === 1 && length <= SHORT_ROW) pickFirst(kernel('top_1', out), rows, length);
  else if (isWorthShortlisting(job, rows, length, picks)) {
    const bests = job.temporary(U32, [rows, Math.floor(length / STRETCH)]);
    surveyStretches(keyed('top_k_survey', { bests }), bests);
    const [chosen, shortlist] = [roomFor(picks, U32), roomFor(picks * STRETCH + (length % STRETCH))];
    topK(job, { values: bests }, rows, chosen, false);
    keepStretches(kernel('top_k_shortlist', shortlist, chosen.indices), rows, picks);
    topK(job, shortlist, rows, out, largest);
  } else {
    const lanes = length <= 32 * ITEMS ? 32 : length <= 64 * ITEMS ? 64 : 256;
    const chunks = Math.ceil(length / (lanes * ITEMS));
    const kept = (chunks - 1) * picks + Math.min(picks, length - (chunks - 1) * lanes * ITEMS);
    const to = chunks > 1 ? roomFor(kept) : out;
    pickInRounds(kernel('top_k', to), lanes, rows, chunks);
    if (chunks > 1) topK(job, to, rows, out, largest);
  }
}

function pickFirst(k: KernelText, rows: number, length: number): void {
  k.declare(`// A key and its place.
alias T = vec2u;
fn identity() -> T { return T(0xffffffffu); }
fn combine(a: T, b: T) -> T { return select(a, b, (b.x < a.x) | ((b.x == a.x) & (b.y < a.y))); }`);
  const lanes = k.job.isFrugal ? 64 : 256;
  foldRows(k, { rows, length, lanes, commutative: true }, 'T(key_at(first + at), at)', 'keep(row, first, sum.y);');
}

/** In each round the invocations offer their best key, and then, of those that tie, their place. */
function pickInRounds(k: KernelText, lanes: number, rows: number, chunks: number): void {
  const { hasSubgroups } = k.job;
  if (hasSubgroups) k.enable('subgroups');
  k.counts({ chunks });
  k.declare(`${tileConstants({ items: ITEMS })}
const NONE = 0xffffffffu;
// Both hold complements, as workgroup memory starts at zero.
var<workgroup> best_keys: array<atomic<u32>, ${MOST_ROUNDS}>;
var<workgroup> best_places: array<atomic<u32>, ${MOST_ROUNDS}>;`);
  const offer = hasSubgroups
    ? `let offer = subgroupMin(best.x);
    if (offer == best.x) { atomicMax(&best_keys[turn], ~offer); }`
    : 'if (~best.x > atomicLoad(&best_keys[turn])) { atomicMax(&best_keys[turn], ~best.x); }';
  k.run(
    lanes,
    { workgroups: rows * chunks },
    `
  let row = group / toolkit.chunks;
  let chunk = group % toolkit.chunks;
  let first = row * toolkit.length;
  let count = toolkit.length - chunk * TILE;
  var keys: array<u32, ITEMS>;
  var left = 0u;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    if (at < count) {
      keys[item] = key_at(first + chunk * TILE + at);
      left |= 1u << item;
    }
  }

  let turns = min(toolkit.picks, count);
  var best = vec2u(NONE);
  var is_spent = true;
  for (var turn = 0u; turn < turns; turn++) {
    if (is_spent) {
      best = vec2u(NONE);
      for (var back = 0u; back < ITEMS; back++) {
        let item = ITEMS - 1u - back;
        if (((left & (1u << item)) != 0u) & (keys[item] <= best.x)) { best = vec2u(keys[item], item * LANES + local); }
      }
    }
    ${offer}
    workgroupBarrier();
    if (~best.x == atomicLoad(&best_keys[turn])) { atomicMax(&best_places[turn], ~best.y); }
    workgroupBarrier();
    is_spent = ~best.y == atomicLoad(&best_places[turn]);
    if (is_spent) { left ^= 1u << (best.y / LANES); }
  }
  for (var turn = local; turn < turns; turn += LANES) {
    keep(row * toolkit.kept + chunk * toolkit.picks + turn, first, chunk * TILE + ~atomicLoad(&best_places[turn]));
  }`,
  );
}

/** The places in the whole array, sorted by their row and then by their value. */
function sortedPlaces(job: Job, x: GpuArray, rows: number, largest: boolean): GpuArray {
  const fresh = () => job.temporary(U32, x.length);
  const byValue = { keys: fresh(), values: fresh() };
  sort(job, { keys: unpacked(job, x), values: generate(job, 'sort_places', fresh(), 'i') }, byValue, largest);
  if (rows === 1) return byValue.values;
  const byRow = { keys: byValue.keys, values: fresh() };
  const keys = generate(job, 'top_k_rows', fresh(), 'places[i] / toolkit.length', (k) => {
    k.read('places', byValue.values);
    k.counts({ length: x.length / rows });
  });
  sort(job, { keys, values: byValue.values }, byRow, false, Math.ceil(Math.log2(rows) / 8));
  return byRow.values;
}

function pickFromSorted(k: KernelText, places: GpuArray, out: Picked): void {
  k.read('places', places);
  k.run(
    256,
    { threads: out.values.length },
    `
  let place = group * LANES + local;
  let row = place / toolkit.picks;
  let first = row * toolkit.length;
  if (row < toolkit.rows) { keep(place, first, places[first + place % toolkit.picks] - first); }`,
  );
}
