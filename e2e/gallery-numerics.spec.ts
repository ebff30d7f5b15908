/** The gallery's numerical samples, each against an answer from mathematics. */
import { edited, expect, sample, test } from './support';

/**
 * Runs a sample and gives what `measure(output, { input, params })` makes of each GPU variant's output. That and `input`,
 * which replaces fields of the sample's own, run in the sandbox, so they can use nothing from this file but `given`.
 */
async function measured(run, id, { params, given = {}, input = () => ({}), measure }) {
  const { 'main.ts': original, ...files } = sample(id);
  const main = `import { experiment } from 'kernelpad';
    import original from './original';
    export default experiment({
      ...original,
      input(context) {
        const own = original.input(context);
        return { ...own, ...(${input})({ ...context, own, given: ${JSON.stringify(given)} }) };
      },
      summary: (output, context) => ({ json: JSON.stringify((${measure})(output, context)) }),
    });`;
  const report = await run({ ...files, 'original.ts': original, 'main.ts': main }, { params, repeats: 0 });
  expect(report.problems).toEqual([]);
  const variants = report.variants.filter(({ device }) => device === 'gpu');
  expect(new Set(variants.map(({ verdict }) => verdict))).toEqual(new Set(['pass']));
  return variants.map(({ summary }) => JSON.parse(summary.json));
}

const range = (length, value) => Array.from({ length }, (_, i) => value(i));
const farthest = (actual, exact) => Math.max(...exact.map((value, i) => Math.abs(actual[i] - value)));

function expectWithin(value, low, high) {
  expect(value).toBeGreaterThan(low);
  expect(value).toBeLessThan(high);
}

test('runge-kutta follows a standing wave, with an error of the fourth order', async ({ run }) => {
  const [side, time] = [11, 4];
  const [p, q] = [5, 7].map((nodes) => (nodes * Math.PI) / (side + 1));
  const omega = 2 * Math.hypot(Math.sin(p / 2), Math.sin(q / 2));
  const shape = range(side ** 2, (i) => Math.sin(p * ((i % side) + 1)) * Math.sin(q * (Math.floor(i / side) + 1)));
  const at = (t) => shape.flatMap((height) => [height * Math.cos(omega * t), -omega * height * Math.sin(omega * t)]);
  const errors = [];
  for (const steps of [25, 50]) {
    const outputs = await measured(run, 'runge-kutta', {
      params: { side, steps, h: time / steps },
      given: at(0),
      input: ({ given }) => ({ start: Float32Array.from(given) }),
      measure: ({ y }) => [...y],
    });
    errors.push(outputs.map((y) => farthest(y, at(time))));
  }
  for (const [variant, fine] of errors[1].entries()) {
    expect(fine).toBeLessThan(1e-4);
    expectWithin(Math.log2(errors[0][variant] / fine), 3.8, 4.2);
  }
});

test('matrix-product is exact on integers, with a budget that holds no matrix whole', async ({ run }) => {
  const [m, k, n] = [45, 37, 50];
  // The sum over s of (i + s)(s - 2j).
  const [linear, squares] = [(k * (k - 1)) / 2, (k * (k - 1) * (2 * k - 1)) / 6];
  const entry = (i, j) => squares + (i - 2 * j) * linear - 2 * i * j * k;
  const outputs = await measured(run, 'matrix-product', {
    params: { m, k, n, budget: 6000 / 2 ** 20 },
    given: {
      a: range(m * k, (i) => Math.floor(i / k) + (i % k)),
      b: range(k * n, (i) => Math.floor(i / n) - 2 * (i % n)),
    },
    input: ({ given }) => ({ a: Float32Array.from(given.a), b: Float32Array.from(given.b) }),
    measure: ({ c }) => [...c],
  });
  for (const c of outputs) expect(c).toEqual(range(m * n, (i) => entry(Math.floor(i / n), i % n)));
});

test("lattice-boltzmann settles to Poiseuille's parabola in an empty channel", async ({ run }) => {
  // At this viscosity bounce-back puts the walls exactly halfway between two cells.
  const [width, gap, viscosity] = [4, 12, Math.sqrt(3) / 12];
  const outputs = await measured(run, 'lattice-boltzmann', {
    params: { width, height: gap + 2, steps: 1000, viscosity, obstacle: 'none' },
    measure: ({ velocity }) => [...velocity],
  });
  // The mean speed is 0.1.
  const across = (cell) => (Math.floor(cell / width) + 0.5) / gap;
  const parabola = range(width * gap, (cell) => [0.6 * across(cell) * (1 - across(cell)), 0]).flat();
  for (const velocity of outputs) expect(farthest(velocity.slice(2 * width), parabola)).toBeLessThan(1e-4);
});

test('multigrid finds a manufactured solution, with an error of the second order', async ({ run }) => {
  const errors = [];
  for (const levels of [3, 4]) {
    const side = 2 ** levels + 1;
    const points = range(side ** 3, (i) =>
      [1, side, side ** 2].map((stride) => (Math.floor(i / stride) % side) / (side - 1)),
    );
    const waves = (x, y) => Math.sin(Math.PI * x) * Math.sin(2 * Math.PI * y);
    const exact = points.map(([x, y, z]) => waves(x, y) * (z - z ** 3));
    const charges = points.map(([x, y, z], i) => 5 * Math.PI ** 2 * exact[i] + 6 * z * waves(x, y));
    const outputs = await measured(run, 'multigrid', {
      params: { levels, cycles: 6 },
      given: charges.map((charge) => charge / (side - 1) ** 2),
      input: ({ given }) => ({ b: Float32Array.from(given) }),
      measure: ({ u }) => [...u],
    });
    errors.push(outputs.map((u) => farthest(u, exact)));
  }
  for (const [variant, fine] of errors[1].entries()) {
    expect(fine).toBeLessThan(0.005);
    expectWithin(Math.log2(errors[0][variant] / fine), 1.9, 2.1);
  }
});

test("multigrid's cycles gain as much on a fine grid as on a coarse one", async ({ run }) => {
  for (const levels of [3, 4, 5, 6]) {
    // This parabola's second differences are exact, so all that is left of the error is the solver's.
    const errors = await measured(run, 'multigrid', {
      params: { levels, cycles: 3 },
      input: ({ own: { side, b } }) => {
        const bump = (i, stride) =>
          (4 * (Math.floor(i / stride) % side) * (side - 1 - (Math.floor(i / stride) % side))) / (side - 1) ** 2;
        const factors = (i) => [bump(i, 1), bump(i, side), bump(i, side ** 2)];
        const charge = ([x, y, z]) => (8 * (x * y + y * z + z * x)) / (side - 1) ** 2;
        return { b: b.map((_, i) => charge(factors(i))) };
      },
      measure: ({ u }) => 1 - u[(u.length - 1) / 2],
    });
    for (const error of errors) expectWithin(Math.cbrt(Math.abs(error)), 0.05, 0.15);
  }
});

test("multigrid's smoother has a race without its colours", async ({ run }) => {
  const files = edited(sample('multigrid'), 'cycle.wgsl', '(id.y + id.z + parity + 1) & 1', 'parity');
  const options = { params: { levels: 2, cycles: 1 }, variants: ['everyLevel'], checkRaces: true, skipReference: true };
  const { problems } = await run(files, { ...options, repeats: 0 });
  expect(problems).toMatchObject([{ kind: 'race', file: 'cycle.wgsl' }]);
});

test('fir-filter answers an impulse with its taps, across the edges of tiles', async ({ run }) => {
  for (const count of [1, 6, 1024]) {
    const [n, at, taps] = [2101, 1021, range(count, (k) => k + 1)];
    const outputs = await measured(run, 'fir-filter', {
      params: { n, taps: count },
      given: { at, taps },
      input: ({ own, given }) => ({
        x: own.x.map((_, i) => Number(i === given.at)),
        taps: Float32Array.from(given.taps),
      }),
      measure: ({ y }) => [...y],
    });
    for (const y of outputs) expect(y).toEqual(range(n, (i) => taps[i - at] ?? 0));
  }
});

test("fir-filter has the frequency response of a Hamming window's low-pass", async ({ run }) => {
  const [n, taps] = [1301, 101];
  // The window's ripple is 53 dB. Scaling the gain at 0 Hz to 1 can add as much again to what passes.
  const ripple = 10 ** (-53 / 20);
  for (const [frequency, gain] of [
    [0.03, 1],
    [0.1, 0.5],
    [0.13, 0],
    [0.37, 0],
  ]) {
    const tone = (i) => Math.sin(2 * Math.PI * frequency * i);
    const outputs = await measured(run, 'fir-filter', {
      params: { n, taps, cutoff: 0.1 },
      given: range(n, tone),
      input: ({ given }) => ({ x: Float32Array.from(given) }),
      measure: ({ y }) => [...y],
    });
    const delayed = range(n, (i) => gain * tone(i - (taps - 1) / 2));
    for (const y of outputs) expect(farthest(y.slice(taps), delayed.slice(taps))).toBeLessThan((1 + gain) * ripple);
  }
});
