import { readdirSync } from 'node:fs';
import { button, expectAccessible, field, finished, region } from './page-driver';
import { expect, test } from './support';

test('the gallery shows and filters the samples, and fetches the code of one only when it is opened', async ({
  page,
}) => {
  const scripts = [];
  page.on('response', (response) => {
    if (/\/assets\/[^/]*\.js$/.test(response.url())) scripts.push(response.text());
  });
  const fetched = async (code) => (await Promise.all(scripts)).some((text) => text.includes(code));
  const gallery = page.getByRole('dialog', { name: 'Gallery' });
  const cards = gallery.getByRole('listitem');
  const count = readdirSync('src/samples', { withFileTypes: true }).filter((entry) => entry.isDirectory()).length;

  await page.goto('./?gallery#sample=saxpy');
  await expect(cards).toHaveCount(count);
  await expect(cards.first()).toContainText('SAXPY');
  const widths = () => cards.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth));
  await expect.poll(widths).toEqual(Array(count).fill(448));
  await expectAccessible(page);

  await button(gallery, 'random numbers').click();
  await expect(cards).toHaveText([/^Polymer walk.+random numbers$/]);
  await expect.poll(() => fetched('fn saxpy(')).toBe(true);
  expect(await fetched('fn walk(')).toBe(false);

  await cards.click();
  await expect(gallery).toBeHidden();
  await expect(page).toHaveURL(/\/#sample=polymer-walk$/);
  await expect(field(page, 'Project name')).toHaveValue('Polymer walk');
  await finished(page, 'Pass');
  expect(await fetched('fn walk(')).toBe(true);
  for (const code of ['fn matchTiles(', 'fn sumRows(', 'function powerLawGraph('])
    expect(await fetched(code)).toBe(false);

  const samples = region(page, 'Samples');
  await expect(button(samples, 'Polymer walk')).toHaveAttribute('aria-current', 'true');
  await button(samples, 'Gallery of all samples').click();
  await expect(cards).toHaveCount(count);
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/\/#sample=polymer-walk$/);
  await finished(page, 'Pass');
});
