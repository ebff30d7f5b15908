/**
 * WGSL has no float atomics, and a compare-and-swap loop crawls where many values meet. So each cell finds its largest
 * term, and adds all of them as 64-bit integers on that term's scale: nothing waits, and the order cannot matter.
 */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import { type KernelText, U32 } from '../kernels/kernel-text';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { tally } from './tally';

const FIXED_POINT = `
const INFINITY = 0x7f800000u;

fn exponent_of(size: u32) -> i32 { return i32(max(size >> 23u, 1u)); }

fn negated(value: vec2u) -> vec2u { return vec2u(0u - value.x, ~value.y + u32(value.x == 0u)); }

// Where the peak is not finite, the two words count the infinities of each sign.
fn to_fixed(bits: u32, peak: u32) -> vec2u {
  let size = bits & 0x7fffffffu;
  if (peak >= INFINITY) { return vec2u(u32(bits == INFINITY), u32(bits == (INFINITY | 0x80000000u))); }
  let mantissa = (size & 0x7fffffu) | select(0u, 0x800000u, size >= 0x800000u);
  let shift = i32(toolkit.spare_bits) + exponent_of(size) - exponent_of(peak);
  var value = vec2u(mantissa << u32(shift), (mantissa >> 1u) >> u32(31 - shift));
  if (shift < 0) { value = vec2u(((mantissa >> u32(min(-shift - 1, 31))) + 1u) >> 1u, 0u); }
  return select(value, negated(value), size != bits);
}

fn to_float(sum: vec2u, peak: u32) -> f32 {
  if (peak > INFINITY || (peak == INFINITY && all(sum != vec2u()))) { return bitcast<f32>(peak | 0x400000u); }
  if (peak == INFINITY) { return bitcast<f32>(peak | (u32(sum.y != 0u) << 31u)); }
  let is_negative = sum.y >= 0x80000000u;
  let size = vec2f(select(sum, negated(sum), is_negative));
  let exponent = exponent_of(peak) - 150 - i32(toolkit.spare_bits);
  let value = ldexp(ldexp(size.y * 4294967296.0 + size.x, exponent / 2), exponent - exponent / 2);
  return select(value, -value, is_negative);
}`;

export function scatterAdd(job: Job, out: GpuArray, indices: GpuArray, values: GpuArray): void {
  if (!out.length || !indices.length) return;
  const { components } = out;
  const component = components > 1 ? '[part]' : '';

  /** Runs `statement` for each component of each value, with its `bits` and its `cell` of the table. */
  function forEachTerm(k: KernelText, run: (body: string) => void, cells: number, statement: string): void {
    k.counts({ length: out.length });
    declareSource(k, job.stored(indices), 'index');
    declareSource(k, values);
    run(`
      let place = u32(index(i));
      let value = element(i);
      for (var part = 0u; part < ${components}u && place < toolkit.length; part++) {
        let cell = place * ${cells}u + part;
        let bits = bitcast<u32>(value${component});
        ${statement}
      }`);
  }

  const label = fusedLabel(job, values);
  if (out.scalar !== 'f32') {
    const k = job.kernel(`scatter_add${label}`);
    forEachTerm(k, tally(k, 'add', out, indices.length), out.stride / 4, 'put(cell, bits);');
    return;
  }

  const peaks = job.zeros(U32, out.length * components);
  const sums = job.zeros(U32, 2 * peaks.length);
  // Both passes must see the same values, to the last bit.
  job.stored(values);
  const search = job.kernel('scatter_add_peaks');
  forEachTerm(search, tally(search, 'max', peaks, indices.length), components, 'put(cell, bits & 0x7fffffffu);');

  // Of 63 bits, a term's mantissa takes 24, and the sum of them all the logarithm of their number.
  const spare_bits = Math.min(31, 39 - Math.ceil(Math.log2(indices.length + 1)));
  const withFixedPoint = (name: string) => {
    const k = job.kernel(name);
    k.read('peaks', peaks);
    k.counts({ spare_bits });
    k.declare(FIXED_POINT);
    return k;
  };
  const add = withFixedPoint('scatter_add');
  forEachTerm(add, tally(add, 'wide', sums, indices.length), components, 'put(cell, to_fixed(bits, peaks[cell]));');

  const finish = withFixedPoint('scatter_add_finish');
  finish.read('sums', sums.as('vec2u'));
  finish.write('out', out.as('f32'));
  finish.counts({ cells: peaks.length });
  finish.run(
    256,
    { threads: peaks.length },
    `
  let cell = group * LANES + local;
  if (cell < toolkit.cells && peaks[cell] != 0u) {
    out[cell / ${components}u * ${out.stride / 4}u + cell % ${components}u] += to_float(sums[cell], peaks[cell]);
  }`,
  );
}
