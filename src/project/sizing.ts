/** Tells a reader, before the run, that a link's settings were chosen on a far faster GPU than theirs. */
import { type AdapterSummary, isWeak } from '../report/adapter';
import type { Report } from '../report/report';

/** Orders of magnitude, which are all that an adapter's name tells. */
const SPEEDS = { software: 1, integrated: 30, fast: 300 };
const BEARABLE_MS = 2000;

/** It names no device, so that it can go into a link without the results. */
export interface Sizing {
  gpu: keyof typeof SPEEDS;
  /** The kernels of all variants, run once. */
  ms: number;
}

const classOf = (adapter: AdapterSummary) => (adapter.software ? 'software' : isWeak(adapter) ? 'integrated' : 'fast');

/** Absent where no reader would be warned. */
export function sizingOf({ adapter, variants }: Report): Sizing | undefined {
  if (!adapter || adapter.software) return undefined;
  const ms = variants.reduce((sum, { timing }) => sum + (timing?.computeMs ?? 0) + (timing?.setup?.computeMs ?? 0), 0);
  const gpu = classOf(adapter);
  return ms * SPEEDS[gpu] > BEARABLE_MS ? { gpu, ms: Number(ms.toPrecision(2)) } : undefined;
}

function roughly(ms: number): string {
  if (ms < 30_000) return 'seconds';
  return ms < 1_800_000 ? 'minutes' : 'hours';
}

/** A link that was made without a run has only its preset to go by. */
export function sizeWarning(reader: AdapterSummary, sizing?: Sizing, preset?: string): string | undefined {
  const here = reader.software ? 'this software adapter' : 'this GPU';
  const sized = `This link is sized for a much faster GPU than ${here}`;
  if (!sizing) return preset === 'full' && isWeak(reader) ? `${sized}: it asks for the preset "full".` : undefined;
  const slowdown = SPEEDS[sizing.gpu] / SPEEDS[classOf(reader)];
  if (slowdown <= 1 || sizing.ms * slowdown <= BEARABLE_MS) return undefined;
  return `${sized}: each repeat may take ${roughly(sizing.ms * slowdown)} here.`;
}
