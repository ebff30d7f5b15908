import { MISTAKES } from '../test/language/mistakes';
import { expect, test } from './support';

test("the compiler's common errors are explained in a run's problems", async ({ run }) => {
  for (const [code, words] of MISTAKES) {
    const { problems } = await run({
      'a.wgsl': code,
      'main.ts': `import { experiment } from 'kernelpad';
import { main } from './a.wgsl';
export default experiment({ gpu: () => ({ name: main.name }) });`,
    });
    expect.soft(problems[0]?.message, code).toContain(words);
  }
});
