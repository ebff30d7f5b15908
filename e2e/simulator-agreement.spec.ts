/** The simulator against WebGPU. `KERNELPAD_SEEDS=100-2000` tries another range of generated kernels. */
import { runnerImport } from 'vite';
import { dispatchOnDevice } from './simulator/device';
import { generateKernel } from './simulator/kernels';
import { expect, test } from './support';

// Through Vite, because the source imports WGSL as text.
const { simulate, bytesOf } = (await runnerImport('./test/simulator/simulate.ts', { configFile: false })).module;

const [FIRST, LAST] = (process.env.KERNELPAD_SEEDS ?? '0-23').split('-').map(Number);

/** `values` are typed arrays and textures. Gives their bytes after the dispatch. */
async function onDevice(page, { code, workgroups, constants }, values) {
  const resources = Object.values(values).map((value) =>
    value.format ? { ...value, bytes: `[${value.bytes}]` } : { bytes: `[${bytesOf(value)}]` },
  );
  const results = JSON.parse(await page.evaluate(dispatchOnDevice, { code, resources, workgroups, constants }));
  return Object.fromEntries(Object.keys(values).map((name, i) => [name, Uint8Array.from(results[i])]));
}

function onSimulator({ code, workgroups, constants }, values, options = {}) {
  const bytes = Object.entries(values).map(([name, value]) => [name, (value.bytes ?? bytesOf(value)).slice()]);
  const resources = Object.fromEntries(bytes.map(([name, own]) => [name, values[name].format ? { ...values[name], bytes: own } : own]));
  const { findings, fault } = simulate(code, resources, { workgroups, constants, ...options });
  expect([findings, fault]).toEqual([[], undefined]);
  return Object.fromEntries(bytes);
}

/** The sign of a zero is the device's to choose. */
const words = (bytes) => Array.from(new Uint32Array(bytes.buffer), (word) => (word === 2 ** 31 ? 0 : word));

test('generated kernels give the same results on the simulator and on WebGPU', async ({ session: { page } }) => {
  test.setTimeout(120_000 + 10_000 * (LAST - FIRST));
  const subgroupSize = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.subgroupMinSize);
  for (let seed = FIRST; seed <= LAST; seed++) {
    await test.step(`seed ${seed}`, async () => {
      const kernel = generateKernel(seed);
      const expected = await onDevice(page, kernel, kernel.buffers);
      const actual = onSimulator(kernel, kernel.buffers, { subgroupSize });
      for (const name of ['hashes', 'totals', 'records']) expect(words(actual[name]), name).toEqual(words(expected[name]));
      const [ours, theirs] = [actual, expected].map(({ rounded }) => [...new Float32Array(rounded.buffer)]);
      expect(ours.filter((value, i) => !(Math.abs(value - theirs[i]) <= 2e-3 * (1 + Math.abs(value))))).toEqual([]);
      expect(onSimulator(kernel, kernel.buffers, { subgroupSize, races: true, observe: true, step: true })).toEqual(actual);
    });
  }
});
