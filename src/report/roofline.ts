/** A device's limits, and how near to them the kernels of a run come. */
import * as z from 'zod/mini';
import { formatMs, formatRate } from './format';
import type { Report, VariantReport, Work } from './report';

const LIMITS_VERSION = 1;
const positive = z.number().check(z.positive());

/** Rates are per second. */
export const deviceLimits = z.object({
  version: z.literal(LIMITS_VERSION),
  adapter: z.string(),
  measuredAt: z.number(),
  /** Bytes read plus bytes written. */
  copyRate: positive,
  arithmeticRate: positive,
  uploadRate: positive,
  readbackRate: positive,
  roundTripMs: positive,
});

export type DeviceLimits = z.infer<typeof deviceLimits>;

/** From a run of the `device-limits` sample. Whatever else the machine does only slows it, so the best repeat counts. */
export function limitsFrom(report: Report, measuredAt: number): DeviceLimits {
  if (report.adapter?.simulator) throw new Error('There is no WebGPU here, and the simulator gives no times.');
  const timed = (name: string) => {
    const { timing, summary } = report.variants.find((variant) => variant.name === name) ?? {};
    if (report.verdict !== 'pass' || !timing || !summary) {
      throw new Error(report.problems[0]?.message ?? 'It was stopped before its end.');
    }
    return { dispatches: 0, uploadBytes: 0, readbackBytes: 0, ...timing, summary };
  };
  const kernelRate = (name: string, perPass: string) => {
    const { summary, dispatches, minMs, computeMs, estimated } = timed(name);
    const ms = computeMs && !estimated ? Math.min(minMs, computeMs) : minMs;
    return (1000 * Number(summary[perPass]) * dispatches) / ms;
  };
  const [upload, readback, roundTrip] = ['upload', 'readback', 'round trip'].map(timed);
  return {
    version: LIMITS_VERSION,
    adapter: report.adapter?.name ?? '',
    measuredAt,
    copyRate: kernelRate('copy', 'bytes moved by a copy'),
    arithmeticRate: kernelRate('arithmetic', 'operations of a pass'),
    uploadRate: (1000 * upload.uploadBytes) / upload.minMs,
    readbackRate: (1000 * readback.readbackBytes) / readback.minMs,
    roundTripMs: roundTrip.minMs / roundTrip.dispatches,
  };
}

/** A kernel that states its work, with its rates. */
export interface Measured {
  kernel: string;
  variant: string;
  totalMs: number;
  callMs: number;
  byteRate: number;
  operationRate: number;
  estimated: boolean;
}

function measuredOf({ name, kernels = [], timing }: VariantReport, ofRun: Work | undefined): Measured[] {
  const measured = (
    kernel: string,
    work: Work | undefined,
    times: number,
    calls: number,
    ms = 0,
    estimated = false,
  ) => {
    const [byteRate, operationRate] = [work?.bytes, work?.operations].map((amount = 0) =>
      Number.isFinite(amount) && amount > 0 ? (1000 * amount * times) / ms : 0,
    );
    if (!ms || !(byteRate || operationRate)) return [];
    return { kernel, variant: name, totalMs: ms, callMs: ms / calls, byteRate, operationRate, estimated };
  };
  const own = kernels.flatMap((each) =>
    measured(each.name, each.work, each.calls, each.calls, each.totalMs, each.estimated),
  );
  if (own.length || !timing?.dispatches) return own;
  // The work of the whole run is that of its only kernel, or else of all of them together.
  const [only] = kernels;
  if (kernels.length === 1) return [measured(only.name, ofRun, 1, only.calls, only.totalMs, only.estimated)].flat();
  const estimated = timing.estimated?.phases.includes('compute');
  return [measured('all kernels', ofRun, 1, timing.dispatches, timing.computeMs, estimated)].flat();
}

/** A wrong result has no rate worth showing. */
export const measuredKernels = ({ variants, work }: Report): Measured[] =>
  variants.flatMap((variant) =>
    variant.device === 'gpu' && ['pass', 'unchecked'].includes(variant.verdict) ? measuredOf(variant, work) : [],
  );

export interface Placed extends Measured {
  /** Operations per byte, where both are stated. */
  intensity?: number;
  /** The part of the roof that the kernel is under. */
  bound: 'memory' | 'arithmetic';
  /** Of that roof. */
  share: number;
}

/** The intensity at which the two roofs meet. */
export const ridgeOf = ({ arithmeticRate, copyRate }: DeviceLimits) => arithmeticRate / copyRate;

export const roofAt = (limits: DeviceLimits, intensity: number) =>
  Math.min(limits.arithmeticRate, intensity * limits.copyRate);

export function place(kernel: Measured, { copyRate, arithmeticRate }: DeviceLimits): Placed {
  const { byteRate, operationRate } = kernel;
  const [ofCopy, ofArithmetic] = [byteRate / copyRate, operationRate / arithmeticRate];
  return {
    ...kernel,
    intensity: byteRate && operationRate ? operationRate / byteRate : undefined,
    bound: ofCopy >= ofArithmetic ? 'memory' : 'arithmetic',
    share: Math.max(ofCopy, ofArithmetic),
  };
}

export const formatIntensity = (intensity: number) => String(Number(intensity.toPrecision(3)));

export const formatShare = (share: number) => `${Number((100 * share).toPrecision(share < 1 ? 2 : 3))}%`;

/** Starting and timing a dispatch takes some microseconds by itself. */
const SHORT_CALL_MS = 0.02;

function hintFor({ share, bound, callMs }: Placed): string {
  if (share > 1.15)
    return `Above the roof, ${bound === 'memory' ? 'its data fits in a cache, or ' : ''}its work is overstated.`;
  if (share >= 0.6)
    return `To go much faster, it must ${bound === 'memory' ? 'move fewer bytes' : 'do fewer operations'}.`;
  if (callMs < SHORT_CALL_MS) return `A call takes only ${formatMs(callMs)}, too little to fill the GPU.`;
  return bound === 'memory'
    ? 'Look for scattered or repeated reads, or too few threads.'
    : 'Look for repeated reads, branches, steps that wait for each other, or too few threads.';
}

/** Speaks of the longest kernel of the last variant, which is the one that is worked on. */
export function explainRoofline(kernels: Placed[], limits: DeviceLimits): string {
  const [main] = kernels
    .filter((each) => each.variant === kernels.at(-1)?.variant)
    .sort((a, b) => b.totalMs - a.totalMs);
  if (!main)
    return `On this device, memory limits a kernel below ${formatIntensity(ridgeOf(limits))} FLOP per byte, and arithmetic above.`;
  const { kernel, bound, share, byteRate, operationRate } = main;
  const [rate, roof] =
    bound === 'memory'
      ? [formatRate(byteRate, 'B'), 'copy rate']
      : [formatRate(operationRate, 'FLOP'), 'arithmetic rate'];
  return `${kernel} is under the ${bound} roof, at ${rate}: ${formatShare(share)} of this device's ${roof}. ${hintFor(main)}`;
}
