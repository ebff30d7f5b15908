import { KNOWN_ANSWERS } from '../test/toolkit/philox-answers';
import { expect, test } from './support';
import { onOut, outcome, PASS } from './support/experiments';

test('Philox in WGSL gives the published answers', async ({ run }) => {
  const cases = KNOWN_ANSWERS.map(({ counter, key }) => `philox(vec4u(${counter}), vec2u(${key}))`);
  const files = onOut(
    `@compute @workgroup_size(12) fn main(@builtin(local_invocation_index) i: u32) { out[i] = array(${cases})[i / 4][i % 4]; }`,
    { length: 12, expected: `Uint32Array.of(${KNOWN_ANSWERS.flatMap(({ words }) => words)})` },
  );
  files['k.wgsl'] = `import kernelpad::random::philox;\n${files['k.wgsl']}`;
  expect(outcome(await run(files))).toEqual(PASS);
});

test('streams draw the same in WGSL and TypeScript', async ({ run }) => {
  const report = await run({
    'k.wgsl': `import kernelpad::random::{randomStreamAt, nextU32, nextBelow, nextUniform, nextNormal};
      @group(0) @binding(0) var<storage, read_write> bits: array<u32>;
      @group(0) @binding(1) var<storage, read_write> normals: array<f32>;
      @compute @workgroup_size(64) fn draw(@builtin(global_invocation_id) id: vec3u) {
        var stream = randomStreamAt(4000000000, id.x, 9);
        for (var i = 3 * id.x; i < 3 * id.x + 3; i++) {
          bits[3 * i] = nextU32(&stream);
          bits[3 * i + 1] = nextBelow(&stream, 3000000001);
          bits[3 * i + 2] = bitcast<u32>(nextUniform(&stream));
          normals[i] = nextNormal(&stream);
        }
      }`,
    'main.ts': `import { experiment, randomStream } from 'kernelpad';
      import { draw } from './k.wgsl';
      export default experiment({
        cpu() {
          const [bits, normals] = [new Uint32Array(9 * 1024), new Float32Array(3 * 1024)];
          const floats = new Float32Array(bits.buffer);
          for (let index = 0; index < 1024; index++) {
            const stream = randomStream(4000000000, index, 9);
            for (let i = 3 * index; i < 3 * index + 3; i++) {
              bits[3 * i] = stream.nextU32();
              bits[3 * i + 1] = stream.nextBelow(3000000001);
              floats[3 * i + 2] = stream.nextUniform();
              normals[i] = stream.nextNormal();
            }
          }
          return { bits, normals };
        },
        gpu(_, gpu) {
          const out = { bits: gpu.zeros('u32', 9 * 1024), normals: gpu.zeros('f32', 3 * 1024) };
          gpu.run(draw, out, { threads: 1024 });
          return out;
        },
        check: { absolute: 3e-3 },
      });`,
  });
  expect(outcome(report)).toEqual(PASS);
});
