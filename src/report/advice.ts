/** What to change next, each with its evidence and its line. A rule speaks only where the cost is a large one. */
import { type Ranked, ranking } from './critical-path';
import { counted, formatBytes, formatCount, formatMs } from './format';
import { placeOf, type RankedActivity } from './profile';
import type { Report, SourceLocation, Timing, VariantReport } from './report';

export const ADVICE_TITLES = {
  'read-in-loop': 'A read back inside a loop',
  'repeated-upload': 'The same data is uploaded again',
  'tiny-dispatches': 'Many tiny dispatches',
  'few-workgroups': 'Too few workgroups',
  transfers: 'Bound by transfers',
  compile: 'Compile time dominates',
  software: 'A software adapter',
};
export type AdviceKind = keyof typeof ADVICE_TITLES;

export interface Advice extends SourceLocation {
  kind: AdviceKind;
  variant?: string;
  evidence: string;
  remedy: string;
}

/** A software adapter is filled by a few workgroups, and takes far longer over any dispatch or compilation. */
const SCALES = {
  hardware: { fewWorkgroups: 32, longCallMs: 0.05, longCompileMs: 2000 },
  software: { fewWorkgroups: 2, longCallMs: 5, longCompileMs: 20_000 },
};

interface Facts {
  variant: VariantReport;
  timing: Timing;
  ranked: Ranked[];
  scale: typeof SCALES.hardware;
}

type Finding = { at?: SourceLocation; evidence: string; remedy: string } | undefined;

const percent = (share: number) => `${Math.round(100 * share)}%`;
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const callMs = ({ totalMs, calls }: RankedActivity) => totalMs / calls;
const ofKind = (ranked: Ranked[], ...kinds: string[]) => ranked.filter(({ activity }) => kinds.includes(activity.kind));

function readInLoop({ ranked, timing }: Facts): Finding {
  const { wallMs, dispatches = 0 } = timing;
  // A look at a status after each batch of dispatches is the remedy, not the fault.
  const found = ofKind(ranked, 'readback').find(
    ({ activity: { waiting, calls }, goneMs = wallMs }) =>
      waiting && Math.min(waiting.count, calls) >= 8 && dispatches < 16 * calls && goneMs < 0.85 * wallMs,
  );
  if (!found) return undefined;
  return {
    at: found.activity,
    evidence: `This line reads back ${formatCount(found.activity.calls)} times, and the GPU stands idle each time. Without it the run would take about ${formatMs(found.goneMs ?? 0)}, not ${formatMs(wallMs)}.`,
    remedy: 'Keep the values on the GPU and read once at the end, or look only after a batch of steps.',
  };
}

function repeatedUpload({ ranked, timing }: Facts): Finding {
  const bytesOf = ({ activity }: Ranked) => activity.repeated?.bytes ?? 0;
  const [worst] = ranked.toSorted((a, b) => bytesOf(b) - bytesOf(a));
  const repeated = worst?.activity.repeated;
  const { uploadBytes = 0 } = timing;
  if (!repeated || repeated.bytes < Math.max(2 ** 18, uploadBytes / 10)) return undefined;
  const origin = placeOf(repeated) === placeOf(worst.activity) ? 'it' : placeOf(repeated);
  return {
    at: worst.activity,
    evidence: `Of the ${formatBytes(uploadBytes)} uploaded, this line sends ${formatBytes(repeated.bytes)} that ${origin} had already sent.`,
    remedy: 'Upload once with gpu.array and pass that array. For a second copy, use copyFrom.',
  };
}

function tinyDispatches({ ranked, scale }: Facts): Finding {
  const tiny = ofKind(ranked, 'kernel').filter(({ activity }) => {
    const { calls, workgroups = Infinity, replayed } = activity;
    const isShort = callMs(activity) < 0.01 && !replayed;
    return calls >= 500 && (isShort || (workgroups < scale.fewWorkgroups && callMs(activity) < scale.longCallMs));
  });
  const places = new Set(tiny.map(({ activity }) => placeOf(activity)));
  const costs = ranked.filter(({ activity }) => activity.kind === 'latency' || places.has(placeOf(activity)));
  const share = sum(costs.map((cost) => cost.share));
  const [most] = tiny.map(({ activity }) => activity).sort((a, b) => b.calls - a.calls);
  if (!most || share < 0.4) return undefined;
  const size = most.workgroups ? `, on at most ${counted(most.workgroups, 'workgroup')}` : '';
  return {
    at: most,
    evidence: `${most.name} is dispatched ${formatCount(most.calls)} times for ${formatMs(callMs(most))} each${size}. Issuing, starting and running such dispatches is ${percent(share)} of the critical path.`,
    remedy: `Do several steps in one dispatch, or merge kernels.${most.replayed ? '' : ' A fixed sequence is cheaper to issue with gpu.record.'}`,
  };
}

function fewWorkgroups({ ranked, scale }: Facts): Finding {
  const found = ofKind(ranked, 'kernel').find(
    ({ activity, share }) =>
      (activity.workgroups ?? Infinity) < scale.fewWorkgroups && callMs(activity) >= scale.longCallMs && share >= 0.25,
  );
  if (!found) return undefined;
  const { activity, share } = found;
  return {
    at: activity,
    evidence: `${activity.name} runs on ${counted(activity.workgroups ?? 0, 'workgroup')} for ${formatMs(callMs(activity))} a call, which is ${percent(share)} of the critical path. Most of the GPU is idle meanwhile.`,
    remedy: 'Spread the work over hundreds of workgroups, with less of it in each thread.',
  };
}

function transfers({ ranked, timing }: Facts): Finding {
  const { wallMs, uploadMs = 0, readbackMs = 0, computeMs = 0, uploadBytes = 0, readbackBytes = 0 } = timing;
  const [ms, bytes] = [uploadMs + readbackMs, uploadBytes + readbackBytes];
  if (bytes < 2 ** 20 || ms < 0.4 * wallMs || ms < 2 * computeMs) return undefined;
  return {
    at: ofKind(ranked, 'upload', 'readback')[0]?.activity,
    evidence: `Moving ${formatBytes(bytes)} takes ${formatMs(ms)}, ${percent(ms / wallMs)} of the run${computeMs ? `, for ${formatMs(computeMs)} of compute` : ''}.`,
    remedy: 'Do more with the data while it is on the GPU, upload it once in setup, or read back only a summary.',
  };
}

function compile({ ranked, variant, scale, timing: { compileMs = 0, endToEndMs } }: Facts): Finding {
  const [slowest] = (variant.kernels ?? []).toSorted((a, b) => (b.compileMs ?? 0) - (a.compileMs ?? 0));
  const { name, pipelines = 1 } = slowest ?? {};
  // Any kernel takes longer to compile than a short run does, which is no fault of its own.
  if (compileMs < 2 * endToEndMs || compileMs < (pipelines >= 16 ? 20 : scale.longCompileMs)) return undefined;
  const culprit = pipelines > 1 ? `is compiled ${formatCount(pipelines)} times` : 'is the slowest';
  return {
    at: ofKind(ranked, 'kernel').find(({ activity }) => activity.name === name)?.activity,
    evidence: `Compiling takes ${formatMs(compileMs)}, and the run ${formatMs(endToEndMs)}.${name ? ` ${name} ${culprit}.` : ''}`,
    remedy:
      pipelines > 1
        ? 'Each set of constants makes a pipeline of its own. Pass the values that change as a uniform.'
        : 'Shorten the kernel: unroll less, and keep large arrays in buffers.',
  };
}

/** The more specific causes go first. */
const RULES = {
  'read-in-loop': readInLoop,
  'repeated-upload': repeatedUpload,
  'tiny-dispatches': tinyDispatches,
  'few-workgroups': fewWorkgroups,
  transfers,
  compile,
};

function adviceOn(variant: VariantReport, scale: Facts['scale']): Advice[] {
  const { timing, device, verdict, name } = variant;
  if (device !== 'gpu' || !timing || (verdict !== 'pass' && verdict !== 'unchecked')) return [];
  const facts = { variant, timing, scale, ranked: ranking(variant) };
  return Object.entries(RULES).flatMap(([kind, rule]) => {
    const { at, evidence, remedy } = rule(facts) ?? {};
    return evidence && remedy
      ? [{ kind: kind as AdviceKind, variant: name, file: at?.file, line: at?.line, evidence, remedy }]
      : [];
  });
}

/** The last variant goes first, as it is the one being worked on. A wrong variant gets none. */
export function adviceFor({ variants, adapter }: Report): Advice[] {
  const advice = variants
    .toReversed()
    .flatMap((each) => adviceOn(each, SCALES[adapter?.software ? 'software' : 'hardware']));
  if (adapter?.software && variants.some(({ device, timing }) => device === 'gpu' && timing)) {
    advice.push({
      kind: 'software',
      evidence: `This adapter emulates a GPU on the CPU. The results hold, but the times say nothing about a GPU.`,
      remedy: "Turn on the browser's hardware acceleration, or run on a machine with a GPU.",
    });
  }
  return advice;
}
