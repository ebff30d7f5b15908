/** Every sample, by its folder: free of races, and the same on the simulator as on WebGPU. */
import { readdirSync } from 'node:fs';
import { expect, sample, test } from './support';

const SAMPLES = readdirSync('src/samples', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** A list that is filled through an atomic counter. */
const ANY_ORDER = { unordered: true };
/** The bits of floats, which may differ in their last places. */
const limits = { outputs: { limits: { absolute: 16 } } };

/** Other integers are exact, and other floats get the usual tolerance. */
const ALLOWED = {
  'k-means': { 'screen.doubts': ANY_ORDER },
  'lava-flow': { 'plan.books': limits, 'planTiles.books': limits, 'survey.tiles': ANY_ORDER },
};

for (const id of SAMPLES) {
  test(`${id} has no race, and its kernels do on the simulator what they do on WebGPU`, async ({ run, session }) => {
    // SwiftShader's subgroups are 4 wide.
    const options = { preset: 'test', checkRaces: true, subgroupSize: 4, quick: true, skipReference: true };
    const report = await run(sample(id), options);
    expect(report.problems).toEqual([]);
    const variants = report.variants.filter(({ device, verdict }) => device === 'gpu' && verdict !== 'skipped');
    expect(variants.flatMap(({ races }) => races.kernels)).not.toEqual([]);

    for (const { name, races } of variants) {
      expect(races.gaps, name).toEqual([]);
      for (const kernel of races.kernels) expect(kernel.checkedWorkgroups, kernel.name).toBe(kernel.workgroups);
      const { value, problem } = await session.inspect('compareWithSimulator', name, ALLOWED[id]);
      expect(problem, name).toBeUndefined();
      expect(value.filter(({ compared }) => compared).length, name).toBe(races.kernels.length);
      expect(value.flatMap(({ kernel, differences }) => differences.map((one) => ({ kernel, ...one })))).toEqual([]);
    }
  });
}
