/**
 * Damages good inputs, and expects a parser to give a result or one of its own errors, soon and in little memory.
 * `KERNELPAD_FUZZ=100` tries a hundred times as many, and `KERNELPAD_FUZZ_SEED` others.
 */
import { Script } from 'node:vm';
import fc from 'fast-check';
import { expect } from 'vitest';

const EFFORT = Number(process.env.KERNELPAD_FUZZ ?? 1);
const SEED = Number(process.env.KERNELPAD_FUZZ_SEED ?? 1);
/** Far more than any of these inputs needs, so that only a hang meets it. */
const MOST_MS = 10_000;
const MOST_BYTES = 200e6;

const NUMBERS = '0 -1 1 3 0.5 255 65536 999999 2000000000 4294967296 9007199254740993 1e30 1e-320 1e999 NaN 0x7fffffff';
const WORDS = 'constructor __proto__ toString null true [] {} "" é 😀 \\ $& */ /* //';
const PIECES = [...NUMBERS.split(' '), ...WORDS.split(' '), ...'\0\n\r\t "\'`,;:.-+*%&!#@()[]{}<>='];

const isNumber = (token) => /^\d/.test(token);
const isName = (token) => /^[a-z_]/i.test(token);
const pick = (list, index) => list[index % list.length];

function replaceAmong(tokens, isOfKind, at, replacement) {
  const places = tokens.flatMap((token, place) => (isOfKind(token) ? [place] : []));
  if (places.length) tokens[pick(places, at)] = replacement;
}

/** Each changes tokens in place. Those that keep a token's kind get past the syntax, to what lies behind it. */
const DAMAGES = [
  (tokens, at, n) => replaceAmong(tokens, isNumber, at, pick(NUMBERS.split(' '), n)),
  (tokens, at, n) => replaceAmong(tokens, isName, at, pick(tokens.filter(isName), n)),
  (tokens, at, n) => replaceAmong(tokens, isName, at, pick(PIECES, n)),
  (tokens, at, n) => tokens.splice(at % tokens.length, 1, pick(tokens, n)),
  (tokens, at, n) => tokens.splice(at % tokens.length, 1 + (n % 4), ''),
  (tokens, at, n) => tokens.splice(at % tokens.length, 0, pick(PIECES, n)),
  (tokens, at) => tokens.splice(1 + (at % tokens.length)),
  (tokens, at, n) => {
    const stretch = tokens.slice(at % tokens.length).slice(0, 1 + (n % 5));
    tokens.splice(
      at % tokens.length,
      0,
      stretch
        .join('')
        .slice(0, 20)
        .repeat(pick([1, 1, 40, 5000], n)),
    );
  },
];

const anywhere = fc.noBias(fc.nat());
const damages = fc.array(fc.tuple(fc.constantFrom(...DAMAGES), anywhere, anywhere), { minLength: 1, maxLength: 3 });

function damaged(text, changes) {
  const tokens = text.match(/\d+(?:\.\d+)?|\w+|\s+|./gs);
  for (const [damage, at, n] of changes) damage(tokens, at, n);
  return tokens.join('');
}

/** A script's timeout ends even a loop or a regular expression that never yields. */
const call = new Script('globalThis.fuzzed()');

async function withinCaps(parse) {
  const before = process.memoryUsage().arrayBuffers;
  globalThis.fuzzed = parse;
  try {
    await call.runInThisContext({ timeout: MOST_MS, displayErrors: false });
  } finally {
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(MOST_BYTES);
  }
}

/** `examples` must parse. `errors` are the classes that `parse` may throw. Bytes can be given as Latin-1 text. */
export async function fuzz(examples, parse, errors = [], runs = 200) {
  for (const example of examples) await parse(example);
  const inputs = fc.tuple(fc.constantFrom(...examples), damages).map(([text, changes]) => damaged(text, changes));
  const property = fc.asyncProperty(inputs, (input) =>
    withinCaps(() => parse(input)).catch((error) => {
      if (!errors.includes(error.constructor)) throw error;
      expect(error.message).toMatch(/\w .*\w/);
      expect(error.message).not.toMatch(/\[object |native code|call stack|Cannot read prop/);
    }),
  );
  await fc.assert(property, { seed: SEED, numRuns: runs * EFFORT, endOnFailure: true });
}
