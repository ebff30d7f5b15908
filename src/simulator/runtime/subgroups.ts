/** Subgroup operations, over the lanes that reached one together. A subgroup is a run of consecutive lanes. */

/** For each lane: a value of up to four components, and then a shuffle's lane, mask or distance. */
export const EXCHANGE_WORDS = 5;

export type SubgroupCall =
  | { kind: 'elect' | 'ballot' }
  | {
      kind: 'reduce' | 'inclusive' | 'exclusive';
      width: number;
      combine(a: number, b: number): number;
      identity: number;
    }
  | { kind: 'shuffle'; width: number; source(own: number, amount: number, first: number): number };

const before = new Float64Array(128);

/** `lanes[start]` to `lanes[end - 1]` are the active lanes of one subgroup, in order. */
function inSubgroup(
  call: SubgroupCall,
  words: Float64Array,
  lanes: Int32Array,
  start: number,
  end: number,
  size: number,
) {
  const first = lanes[start] % size;
  if ('combine' in call) {
    for (let component = 0; component < call.width; component++) {
      let total = call.identity;
      for (let i = start; i < end; i++) {
        const word = lanes[i] * EXCHANGE_WORDS + component;
        const earlier = total;
        total = i === start ? words[word] : call.combine(total, words[word]);
        words[word] = call.kind === 'exclusive' ? earlier : total;
      }
      if (call.kind === 'reduce')
        for (let i = start; i < end; i++) words[lanes[i] * EXCHANGE_WORDS + component] = total;
    }
  } else if (call.kind === 'shuffle') {
    for (let component = 0; component < call.width; component++) {
      // WGSL allows any value from a lane that is inactive or does not exist.
      before.fill(0, 0, size);
      for (let i = start; i < end; i++) before[lanes[i] % size] = words[lanes[i] * EXCHANGE_WORDS + component];
      for (let i = start; i < end; i++) {
        const word = lanes[i] * EXCHANGE_WORDS;
        const source = call.source(lanes[i] % size, words[word + call.width], first);
        words[word + component] = source >= 0 && source < size ? before[source] : 0;
      }
    }
  } else if (call.kind === 'elect') {
    for (let i = start; i < end; i++) words[lanes[i] * EXCHANGE_WORDS] = Number(i === start);
  } else {
    before.fill(0, 0, 4);
    for (let i = start; i < end; i++)
      before[(lanes[i] % size) >> 5] |= words[lanes[i] * EXCHANGE_WORDS] << (lanes[i] % size);
    for (let i = start; i < end; i++) for (let n = 0; n < 4; n++) words[lanes[i] * EXCHANGE_WORDS + n] = before[n];
  }
}

/** Replaces the arguments of the first `count` of `lanes` with their results. */
export function exchange(
  call: SubgroupCall,
  words: Float64Array,
  lanes: Int32Array,
  count: number,
  size: number,
): void {
  for (let start = 0, end = 0; start < count; start = end) {
    const last = lanes[start] | (size - 1);
    while (end < count && lanes[end] <= last) end++;
    inSubgroup(call, words, lanes, start, end, size);
  }
}
