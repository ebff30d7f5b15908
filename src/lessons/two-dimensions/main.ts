import { experiment, param, view } from 'kernelpad';
import { mirror } from './mirror.wgsl';

export default experiment({
  params: {
    width: param.int(75, { label: 'Width', min: 1, max: 4096 }),
    height: param.int(45, { label: 'Height', min: 1, max: 4096 }),
  },
  input({ params: { width, height }, random }) {
    // A wedge that points right, on a noisy ground.
    const inWedge = (x: number, y: number) => x > 0.2 && Math.abs(y - 0.5) < (0.8 - x) / 2;
    const noise = random.f32(width * height, 0.1, 0.4);
    const image = noise.map((value, i) => value + (inWedge((i % width) / width, i / width / height) ? 0.6 : 0));
    return { image, width, height };
  },
  cpu({ image, width, height }) {
    for (let y = 0; y < height; y++) image.subarray(y * width, (y + 1) * width).reverse();
    return { mirrored: { data: image, shape: [height, width] } };
  },
  async gpu({ image, width, height }, gpu) {
    const mirrored = gpu.zeros('f32', [height, width]);
    gpu.run(mirror, { width, height, image, mirrored }, { threads: [width, height] });
    return { mirrored: { data: await mirrored.read(), shape: [height, width] } };
  },
  view: ({ mirrored }, { input: { width, height } }) =>
    view.heatmap(mirrored.data, {
      shape: [height, width],
      label: 'Brightness',
      range: [0, 1],
      caption: 'Your output. The wedge should point left.',
    }),
});
