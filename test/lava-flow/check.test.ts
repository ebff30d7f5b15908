import { expect, test } from 'vitest';
import { check } from '../../src/samples/lava-flow/check';
import { validate } from '../../src/samples/lava-flow/comparisons';
import { AT_START } from '../../src/samples/lava-flow/model';
import { reference } from '../../src/samples/lava-flow/reference';
import { loadScenario } from '../../src/samples/lava-flow/scenario';
import { gridText, INCLINE, RUN_DEFAULTS, textFile } from './fixtures';

const eruptionOn = (file, vents) => ({
  ...loadScenario([file], { size: 0, vents }, Math.random, () => {}),
  ...RUN_DEFAULTS,
});
const incline = { ...eruptionOn(INCLINE.file, INCLINE.vents), lastStep: 1000 };
const withDischarge = (discharge) => ({ ...incline, vents: [{ ...incline.vents[0], discharges: [discharge] }] });

const judge = (actual, input, variant = reference) =>
  check(actual, {
    input,
    expected: reference(input),
    rerun: { variant: async (other) => variant(other), reference: async (other) => reference(other) },
  });

test('the verdict says whether the runs agree cell by cell or only in footprint', async () => {
  expect(await judge(reference(incline), incline)).toEqual({
    pass: true,
    message: expect.stringMatching(/^All 1000 steps agree/),
  });
  expect(await judge(reference(withDischarge(10.001)), incline)).toEqual({
    pass: true,
    message: expect.stringMatching(/^Statistically equivalent/),
  });
});

test('a long run that went elsewhere fails, though its single steps are right', async () => {
  expect(await judge(reference(withDischarge(13)), incline)).toEqual({
    pass: false,
    message: expect.stringMatching(/^At equal simulated time/),
  });
});

test('a run whose every stretch is right is unchecked if the reference went elsewhere', async () => {
  const rerun = { variant: async (other) => reference(other), reference: async (other) => reference(other) };
  const elsewhere = reference(withDischarge(13));
  expect(await check(reference(incline), { input: incline, expected: elsewhere, rerun })).toMatchObject({
    pass: false,
    unchecked: true,
  });
});

test.for([
  [
    'once',
    (input) => {
      const before = reference({ ...input, lastStep: 620 });
      return reference({ ...input, start: { ...before, molten: before.molten.map((height) => 1.5 * height) } });
    },
    /within steps 5\d\d to 625/,
  ],
  [
    'a little in each step',
    (input) => reference({ ...input, vents: withDischarge(13).vents, start: reference({ ...input, lastStep: 620 }) }),
    /In its step/,
  ],
])('a variant that goes wrong %s, late in a run and never after a restart, fails', async ([, late, message]) => {
  const variant = (input) => (input.start || input.lastStep <= 620 ? reference(input) : late(input));
  expect(await judge(variant(incline), incline, variant)).toEqual({
    pass: false,
    message: expect.stringMatching(message),
  });
});

test('a close call that goes the other way is excused, and a clear one is not', async () => {
  // On level ground the slope is half the height over the cell's side, and this is the height that just yields.
  const threshold = Math.sqrt(200 * (Math.sqrt(1 + 1.014 ** 2 / 100) - 1));
  const judgeFrom = (height) => {
    const field = (length, value = 0) => new Float64Array(length).fill(value);
    const start = {
      ...AT_START,
      molten: field(25).with(12, height),
      solid: field(25),
      temperature: field(25, 1360),
      momentum: field(50),
    };
    const input = {
      ...eruptionOn(
        textFile(
          'flat.asc',
          gridText(5, 5, () => 0),
        ),
        '1,1,0',
      ),
      start,
      lastStep: 1,
    };
    const neverYields = (other) =>
      other.start === start
        ? reference({ ...other, start: { ...start, molten: start.molten.with(12, threshold - 1e-6) } })
        : reference(other);
    return judge(reference(input), input, neverYields);
  };
  expect(await judgeFrom(threshold + 1e-6)).toMatchObject({ pass: true });
  expect(await judgeFrom(threshold + 1e-3)).toMatchObject({ pass: false });
});

test('mass and the length of the run are checked without a reference', () => {
  const state = reference(incline);
  expect(validate(state, incline).pass).toBe(true);
  expect(validate({ ...state, lost: state.emitted * 2e-5 }, incline).message).toMatch(/not conserved/);
  expect(validate({ ...state, solid: state.solid.with(0, Number.NaN) }, incline).pass).toBe(false);
  expect(validate(state, { ...incline, lastStep: 1001 }).message).toMatch(/stopped early/);
});
