/**
 * A script for the benchmark's page: splits a run as a timed repeat does, then times each phase alone. The two take
 * turns in one process, because a transfer's time varies by half between processes and from minute to minute.
 */
import { Contestant } from '../../src/experiment/gpu-host/contestant';
import { createRandom } from '../../src/experiment/random';
import { definitionOf, type Variant, variantsOf } from '../../src/experiment/source';
import { WgslModules } from '../../src/experiment/wgsl-modules';
import { ClockWarmer } from '../../src/gpu/trace/clock-warmer';
import { Tracer } from '../../src/gpu/trace/tracer';
import { WebGpuBackend } from '../../src/gpu/webgpu/backend';
import { openDevice } from '../../src/gpu/webgpu/device';
import { Runtime } from '../../src/gpu/webgpu/runtime';
import type { Report } from '../../src/report/report';
import { splitPhases } from '../../src/report/trace';
import { loadSource } from '../../src/sandbox/modules';
import { capture } from './capture';
import { Replay } from './replay';

type Job = Pick<Report, 'params' | 'seed'> & { files: Record<string, string>; repeats: number };

/** Medians. A transfer is absent where the run has no large one. */
interface Phases {
  compute: number;
  upload?: number;
  readback?: number;
}

declare global {
  interface Window {
    kernelpadAlone: { timeBoth: typeof timeBoth };
  }
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function medians(trials: Phases[]): Phases {
  const middle = (phase: keyof Phases) => median(trials.slice(1).flatMap((trial) => trial[phase] ?? []));
  return { compute: middle('compute'), upload: middle('upload'), readback: middle('readback') };
}

export async function timeBoth({ files, params, seed, repeats }: Job): Promise<{ traced: Phases; alone: Phases }> {
  const ignore = () => {};
  const definition = await definitionOf(loadSource(files, new WgslModules(files)));
  const data = Object.fromEntries(Object.keys(definition.data ?? {}).map((name) => [name, []]));
  const context = { params, data, random: createRandom(seed), note: ignore, suggest: ignore, progress: ignore };
  const input = await definition.input?.(context);
  const variant = variantsOf(definition, 'gpu').get('gpu') as Variant;

  const device = (await openDevice({})) as GPUDevice;
  /** Each side has buffers of its own, so that the captured ones keep their contents. */
  async function side() {
    const runtime = new Runtime(device);
    const contestant = new Contestant(variant, new WebGpuBackend(runtime, runtime.programs));
    const prepare = async () => {
      if (runtime.health.failed) throw runtime.health.error;
      contestant.sweep();
      await runtime.uploader.ready();
      const own = structuredClone(input);
      return () => contestant.run(own, params, ignore);
    };
    // Only later runs are like a timed repeat: they have their pipelines, and clear the buffers that they reuse.
    await (await prepare())();
    return { prepare, flush: () => runtime.queue.flush(), ready: () => runtime.uploader.ready() };
  }

  try {
    const [watched, plain] = [await side(), await side()];
    const replay = new Replay(device, await capture(await plain.prepare()));
    await plain.ready();
    await replay.calibrate();
    const tracer = new Tracer(device);
    const warmer = new ClockWarmer(device);
    const traced: Phases[] = [];
    const alone: Phases[] = [];
    while (alone.length <= repeats) {
      const run = await watched.prepare();
      await warmer.warm();
      const split = splitPhases((await tracer.trace(run, watched))[1]);
      traced.push({ upload: split.uploadMs, compute: split.computeMs, readback: split.readbackMs });
      replay.stage();
      await warmer.warm();
      alone.push({ upload: await replay.upload(), compute: await replay.compute(), readback: await replay.readback() });
    }
    return { traced: medians(traced), alone: medians(alone) };
  } finally {
    device.destroy();
  }
}
