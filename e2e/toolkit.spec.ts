import { readFolder } from '../cli/folder';
import { BLOCKS } from '../test/toolkit/cases/blocks';
import { expect, test } from './support';

const CASES = readFolder('test/toolkit/cases');

/** Ends as skipped, so that the kernels are not compiled a second time to be timed. */
const trying = (names, lengths) => ({
  ...CASES,
  'main.ts': `import { createRandom, experiment } from 'kernelpad';
import { tryBlock } from './blocks';
import * as wgsl from './operators.wgsl';
export default experiment({
  async gpu(_, gpu, { skip }) {
    for (const name of ${JSON.stringify(names)}) await tryBlock(name, gpu, createRandom, wgsl, [${lengths}]);
    skip('all held');
  },
});`,
});

async function expectToHold(running) {
  const { problems, variants } = await running;
  expect(problems).toEqual([]);
  expect(variants[0].note).toContain('all held');
}

for (const name of Object.keys(BLOCKS)) {
  test(`${name} agrees with its reference at awkward lengths`, ({ run }) =>
    expectToHold(run(trying([name], [0, 1, 2, 255, 257, 3328, 3329, 20_011]), { defaultLimits: true })));
}
