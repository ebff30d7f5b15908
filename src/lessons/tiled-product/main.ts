import { experiment, param } from 'kernelpad';
import { product } from './product.wgsl';

const side = (label: string) => param.int(300, { label, min: 1, max: 2048, scale: 'log' });

export default experiment({
  params: { rows: side('Rows of a'), inner: side('Columns of a'), columns: side('Columns of b') },
  presets: { small: { rows: 40, inner: 50, columns: 45 } },
  input: ({ params: { rows, inner, columns }, random }) => ({
    size: { rows, inner, columns },
    a: random.f32(rows * inner),
    b: random.f32(inner * columns),
  }),
  cpu({ size: { rows, inner, columns }, a, b }) {
    const c = new Float32Array(rows * columns);
    for (let y = 0; y < rows; y++) {
      for (let k = 0; k < inner; k++) {
        for (let x = 0; x < columns; x++) c[y * columns + x] += a[y * inner + k] * b[k * columns + x];
      }
    }
    return { c: { data: c, shape: [rows, columns] } };
  },
  async gpu({ size, a, b }, gpu) {
    const shape = [size.rows, size.columns];
    const c = gpu.zeros('f32', shape);
    gpu.run(product, { size, a, b, c }, { threads: [size.columns, size.rows] });
    return { c: { data: await c.read(), shape } };
  },
  work: ({ size: { rows, inner, columns }, a, b }) => ({
    operations: 2 * rows * inner * columns,
    bytes: a.byteLength + b.byteLength + 4 * rows * columns,
  }),
});
