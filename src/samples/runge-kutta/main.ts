import { experiment, type GpuArray, param, view } from 'kernelpad';
import { energy, integrate, type Membrane, raindrops } from './membrane';
import { copying, resident } from './steps';

const picture = (y: GpuArray | Float32Array, { side }: Membrane) =>
  view.heatmap(
    { array: y, stride: 2 },
    { shape: [side, side], label: 'Height', colormap: 'diverging', range: [-0.3, 0.3], caption: 'Ripples on the net.' },
  );

export default experiment({
  params: {
    side: param.int(512, { min: 2, max: 2048, scale: 'log', unit: 'masses' }),
    steps: param.int(160, { min: 1, max: 10_000, scale: 'log' }),
    h: param.float(0.5, { min: 0.01, max: 1, label: 'Step size', help: 'The method is stable up to 1.' }),
  },
  presets: { test: { side: 19, steps: 3 }, small: { side: 80, steps: 28 }, full: { side: 2048, steps: 16 } },
  input: ({ params: { side, steps, h }, random }) => ({ side, steps, h, start: raindrops(side, random) }),
  cpu: (membrane, { progress }) => ({ y: integrate(membrane, progress) }),
  gpu: { copying, resident: resident({ lazy: false }, picture), fused: resident({ lazy: true }, picture) },
  // Most of the net is still, so errors are set against the drops' height of 1.
  check: { absolute: 1e-4 },
  summary: ({ y }, { input: { start, side } }) => ({
    equations: y.length,
    'energy kept': energy(y, side) / energy(start, side),
  }),
  view: ({ y }, { input }) => picture(y, input),
  // The four fused kernels of a step read or write 13 arrays of 8 bytes a mass.
  work: ({ side, steps }) => ({ bytes: 13 * 8 * side ** 2 * steps, operations: 46 * side ** 2 * steps }),
});
