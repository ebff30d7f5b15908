import { expect, test } from 'vitest';
import { fingerprint } from '../../src/project/fingerprint';

test.for([9, 300_001, 5_000_001])('one changed byte of %i shows, and a copy does not', async (length) => {
  const bytes = new Uint8Array(length);
  const files = [bytes, bytes.slice(), bytes.with(7, 1), bytes.with(-1, 1)];
  const [original, copy, ...changed] = await Promise.all(files.map(fingerprint));
  expect(copy).toBe(original);
  expect(changed).not.toContain(original);
});
