/** Tries what Kernelpad needs of a browser, one thing after another. */
import { deleteDB, openDB } from 'idb';
import { summariseAdapter } from '../../src/report/adapter';
import type { Report } from '../../src/report/report';
import main from '../../src/samples/saxpy/main.ts?raw';
import kernel from '../../src/samples/saxpy/saxpy.wgsl?raw';
import { Sandbox } from '../../src/sandbox/client';
import { howToGetGpu, whyNoWebGpu } from '../shell/webgpu-help';
import { messageOf } from '../state/notices';

export interface Finding {
  /** With `limited`, assignments still work. */
  state: 'works' | 'limited' | 'broken';
  text: string;
  remedy?: string;
}

const PATIENCE_MS = 60_000;
const UNBLOCK = 'Turn off content blockers for this site and reload, or use a current Chrome, Edge, Firefox or Safari.';

const sandbox = new Sandbox(() => {});
const request = { files: { 'main.ts': main, 'saxpy.wgsl': kernel }, params: { n: 1001 }, repeats: 0, checkRaces: true };

async function inTime<Result>(work: Promise<Result>): Promise<Result> {
  const late = new Promise<never>((_, reject) =>
    setTimeout(() => reject(new Error(`No answer came in ${PATIENCE_MS / 1000} s.`)), PATIENCE_MS),
  );
  return Promise.race([work, late]);
}

async function webGpu(): Promise<Finding> {
  const found = await inTime(
    Promise.resolve(navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' })),
  ).catch(() => null);
  if (!found)
    return { state: 'limited', text: `${whyNoWebGpu()} The simulator takes its place.`, remedy: howToGetGpu() };
  const { name, software } = summariseAdapter(found);
  if (!software) return { state: 'works', text: `It has the GPU ${name}.` };
  return { state: 'limited', text: `${name} is a GPU in software, so its times mean little.`, remedy: howToGetGpu() };
}

async function attempt(simulator: boolean): Promise<{ report?: Report; failure?: string }> {
  try {
    const report = await inTime(sandbox.run({ ...request, simulator }));
    if (report.verdict === 'pass') return { report };
    return { report, failure: report.problems[0]?.message ?? 'Its output could not be checked.' };
  } catch (error) {
    sandbox.reset();
    return { failure: messageOf(error) };
  }
}

async function sandboxed(): Promise<Finding> {
  const { failure } = await attempt(true);
  if (failure) return { state: 'broken', text: `Code could not run in it. ${failure}`, remedy: UNBLOCK };
  return { state: 'works', text: 'Code runs in it, and so does the simulator.' };
}

async function storage(): Promise<Finding> {
  const name = `kernelpad-self-test-${Math.random()}`;
  const tryIt = async () => {
    const db = await openDB(name, 1, { upgrade: (made) => void made.createObjectStore('notes') });
    try {
      await db.put('notes', 'kept', 'note');
      if ((await db.get('notes', 'note')) !== 'kept') throw new Error('What was written did not come back.');
    } finally {
      db.close();
      await deleteDB(name);
    }
  };
  return inTime(tryIt()).then(
    () => ({ state: 'works', text: 'Your work is saved in this browser. A private window forgets it when it closes.' }),
    (error) => ({
      state: 'limited',
      text: `Your work will not be saved. ${messageOf(error)}`,
      remedy: 'Allow this site to store data, or press Hand in and keep that link before you close the tab.',
    }),
  );
}

async function realKernel(): Promise<Finding> {
  const { report, failure } = await attempt(false);
  const checked = 'matched the CPU, and was checked for races';
  if (!failure && report?.adapter?.simulator) return { state: 'limited', text: `On the simulator it ${checked}.` };
  if (!failure) return { state: 'works', text: `On ${report?.adapter?.name} it ${checked}.` };
  if ((await attempt(true)).failure) return { state: 'broken', text: `It failed. ${failure}`, remedy: UNBLOCK };
  return {
    state: 'limited',
    text: `It passed on the simulator, but failed on the GPU. ${failure}`,
    remedy: 'Update the browser and the graphics driver. Until then, set Run on to Simulator under Run options.',
  };
}

export const PROBES = { WebGPU: webGpu, Sandbox: sandboxed, Storage: storage, 'A kernel': realKernel };
