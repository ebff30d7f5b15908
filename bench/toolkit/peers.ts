/** The same problems in other libraries, on resident data, with every result forced and one checked. */
import * as jax from '@jax-js/jax';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import * as pc from 'playcanvas';
import type { Problem, ProblemName } from './problems';
import { meanMs } from './timing';

async function tensorFlow(name: ProblemName, { x, shape, check }: Problem): Promise<number> {
  await tf.setBackend('webgpu');
  const backend = tf.backend() as WebGPUBackend;
  const input = tf.tensor(x as Float32Array, shape);
  const run = () =>
    tf.tidy(() => {
      // In one stage, a single workgroup would do the whole sum.
      if (name === 'sum') return tf.sum(tf.sum(tf.reshape(input, [Math.sqrt(x.length), -1]), 1));
      return name === 'scan' ? tf.cumsum(input) : tf.matMul(input, input);
    });
  const result = run();
  check(await result.data());
  const ms = await meanMs(backend.device, (calls) => {
    for (let i = 0; i < calls; i++) run().dispose();
    backend.endComputePassEncoder();
    backend.ensureCommandEncoderReady();
    backend.submitQueue();
    return backend.queue.onSubmittedWorkDone();
  });
  tf.dispose([input, result]);
  return ms;
}

async function jaxJs(name: ProblemName, { x, shape, check }: Problem): Promise<number> {
  await jax.init('webgpu');
  const { numpy: np } = jax;
  const input = np.array(x as Float32Array<ArrayBuffer>, { shape, device: 'webgpu' });
  const solve = jax.jit((a: jax.Array) => {
    if (name === 'sum') return np.sum(np.sum(a.reshape([Math.sqrt(x.length), -1]), 1));
    return name === 'scan' ? np.cumsum(a) : name === 'sort' ? np.sort(a) : np.matmul(a.ref, a);
  });
  check(await solve(input.ref).data());
  const device = jax.getWebGPUDevice();
  const ms = await meanMs(device, async (calls) => {
    const results = Array.from({ length: calls }, () => solve(input.ref).blockUntilReady());
    for (const result of await Promise.all(results)) result.dispose();
    await device.queue.onSubmittedWorkDone();
  });
  input.dispose();
  return ms;
}

/** It always gives the sorted places too. */
async function playCanvas(_: ProblemName, { x, check }: Problem): Promise<number> {
  const graphics = await pc.createGraphicsDevice(document.createElement('canvas'), {
    deviceTypes: ['webgpu'],
    powerPreference: 'high-performance',
  });
  const inner = graphics as unknown as { wgpu: GPUDevice; submit(): void };
  const keys = new pc.StorageBuffer(graphics, x.byteLength, pc.BUFFERUSAGE_COPY_DST | pc.BUFFERUSAGE_COPY_SRC);
  keys.write(0, x, 0, x.length);
  const sorter = new pc.ComputeRadixSort(graphics);
  const places = new Uint32Array(x.length);
  await sorter.sort(keys, x.length, 32).read(0, x.byteLength, places, true);
  check(places.map((i) => x[i]));
  const ms = await meanMs(inner.wgpu, (calls) => {
    for (let i = 0; i < calls; i++) sorter.sort(keys, x.length, 32);
    inner.submit();
    return inner.wgpu.queue.onSubmittedWorkDone();
  });
  sorter.destroy();
  keys.destroy();
  return ms;
}

export const PEERS = { 'TensorFlow.js': tensorFlow, 'jax-js': jaxJs, PlayCanvas: playCanvas };
