import { readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { samples } from '../src/samples/catalogue';

const FOLDER = 'app/gallery/thumbnails';

test('each sample has a small thumbnail, which `npm run thumbnails` makes', () => {
  expect(readdirSync(FOLDER).sort()).toEqual(samples.map(({ id }) => `${id}.webp`).sort());
  for (const name of readdirSync(FOLDER)) expect(statSync(`${FOLDER}/${name}`).size, name).toBeLessThan(50_000);
});

test.each(samples)("$id's README gives its card a title, one sentence and tags", ({ title, blurb, tags }) => {
  expect(title).toMatch(/^.{3,30}$/);
  expect(blurb).toMatch(/^.{20,160}\.$/);
  expect(tags).not.toEqual([]);
});
