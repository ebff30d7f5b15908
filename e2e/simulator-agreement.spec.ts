/** The simulator against WebGPU. `KERNELPAD_SEEDS=100-2000` tries another range of generated kernels. */
import { runnerImport } from 'vite';
import { INVALID } from '../test/simulator/invalid';
import { dispatchOnDevice } from './simulator/device';
import { generateKernel, isFloatOfRecord } from './simulator/kernels';
import { expect, test } from './support';

// Through Vite, because the source imports WGSL as text.
const { simulate, bytesOf } = (await runnerImport('./test/simulator/simulate.ts', { configFile: false })).module;

const [FIRST, LAST] = (process.env.KERNELPAD_SEEDS ?? '0-19').split('-').map(Number);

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
  const resources = Object.fromEntries(
    bytes.map(([name, own]) => [name, values[name].format ? { ...values[name], bytes: own } : own]),
  );
  const { findings, fault } = simulate(code, resources, { workgroups, constants, ...options });
  expect([findings, fault]).toEqual([[], undefined]);
  return Object.fromEntries(bytes);
}

const words = (bytes) => [...new Uint32Array(bytes.buffer)];

/** The sign of a float's zero is the device's to choose. */
const records = (bytes) => words(bytes).map((word, i) => (word === 2 ** 31 && isFloatOfRecord(i) ? 0 : word));

test('generated kernels give the same results on the simulator and on WebGPU', async ({ session: { page } }) => {
  test.setTimeout(120_000 + 10_000 * (LAST - FIRST));
  const subgroupSize = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.subgroupMinSize);
  for (let seed = FIRST; seed <= LAST; seed++) {
    await test.step(`seed ${seed}`, async () => {
      const kernel = generateKernel(seed);
      const expected = await onDevice(page, kernel, kernel.buffers);
      const actual = onSimulator(kernel, kernel.buffers, { subgroupSize });
      for (const name of ['hashes', 'totals']) expect(words(actual[name]), name).toEqual(words(expected[name]));
      expect(records(actual.records)).toEqual(records(expected.records));
      const [ours, theirs] = [actual, expected].map(({ rounded }) => [...new Float32Array(rounded.buffer)]);
      expect(ours.filter((value, i) => !(Math.abs(value - theirs[i]) <= 2e-3 * (1 + Math.abs(value))))).toEqual([]);
      expect(onSimulator(kernel, kernel.buffers, { subgroupSize, races: true, observe: true, step: true })).toEqual(
        actual,
      );
    });
  }
});

const FORMATS = {
  f32: ['rgba8unorm', 'rgba8snorm', 'rgba16float', 'r32float', 'rg32float', 'rgba32float'],
  u32: ['rgba8uint', 'rgba16uint', 'r32uint'],
  i32: ['rgba8sint', 'rgba16sint', 'rgba32sint'],
};

const SHAPES = [
  { view: '2d', size: [4, 3, 1], at: 'id.xy' },
  { view: '3d', size: [4, 3, 2], at: 'vec3i(id)' },
  { view: '2d-array', dimension: '2d', size: [4, 3, 2], at: 'id.xy, id.z' },
  { view: '1d', size: [4, 1, 1], at: 'id.x' },
];

test('textures of each format and shape are loaded and stored as on WebGPU', async ({ session: { page } }) => {
  const cases = Object.entries(FORMATS).flatMap(([scalar, formats]) => formats.map((format) => ({ scalar, format })));
  for (const [n, { scalar, format }] of cases.entries()) {
    await test.step(format, async () => {
      const { view, dimension = view, size, at } = SHAPES[n % SHAPES.length];
      const shape = view.replace('-', '_');
      const code = `
        @group(0) @binding(0) var source: texture_${shape}<${scalar}>;
        @group(0) @binding(1) var stored: texture_storage_${shape}<${format}, write>;
        @group(0) @binding(2) var<storage, read_write> seen: array<vec4i>;
        fn fetch(t: texture_${shape}<${scalar}>, id: vec3u) -> vec4<${scalar}> { return textureLoad(t, ${at}, 0); }
        @compute @workgroup_size(${size})
        fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) l: u32) {
          let texel = fetch(source, id);
          seen[l] = vec4i(${scalar === 'f32' ? 'round(texel * 1000)' : 'texel'}) + i32(dot(vec3u(textureDimensions(stored)${view.includes('2d') ? ', 1' : ''}), id));
          textureStore(stored, ${at}, ${scalar === 'f32' ? 'texel.wzyx * 2' : 'texel.wzyx / 2'});
        }`;
      const [, channels, bits] = /^([rgba]+)(\d+)/.exec(format);
      const texels = size[0] * size[1] * size[2];
      // These bytes make floats of moderate size in any place.
      const byte = (i) => (format.endsWith('float') ? 0x3c + ((i * 7) % 5) + 0x80 * Number(i % 3 === 0) : i * 37);
      const bytes = Uint8Array.from({ length: (texels * channels.length * bits) / 8 }, (_, i) => byte(i));
      const source = { bytes, format, size, view, dimension };
      const values = { source, stored: { ...source, isStorage: true }, seen: new Int32Array(4 * texels) };
      const kernel = { code, workgroups: [1, 1, 1] };
      expect(onSimulator(kernel, values, { races: true })).toEqual(await onDevice(page, kernel, values));
    });
  }
});

test('WebGPU rejects what the simulator calls invalid, on the same line', async ({ session: { page } }) => {
  for (const { code, line, name } of INVALID)
    await expect(onDevice(page, { code }, {}), name).rejects.toThrow(`Line ${line},`);
});
