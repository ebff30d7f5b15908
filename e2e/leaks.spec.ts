import { countModels, countObjects } from '../bench/memory';
import { append, button, doubling, field, finished, linkTo } from './page-driver';
import { expect, test } from './support';

const isFrame = (each) => Object.getPrototypeOf(each) === HTMLIFrameElement.prototype;
const isUndoStack = (each) => Object.hasOwn(each, '_past') && Object.hasOwn(each, 'strResource');

test('a stopped sandbox and a closed project leave no frame, model or undo stack behind', async ({ page }) => {
  const endless = doubling("cpu() { console.log('started'); for (;;); },");
  const counts = [];
  for (const name of ['First', 'Second', 'Third']) {
    await page.goto(linkTo(endless, { name }));
    await expect(field(page, 'Project name')).toHaveValue(name);
    await append(page, '// edited');
    await button(page, 'Run').click();
    await page.getByRole('tab', { name: 'Console 1' }).waitFor();
    await button(page, 'Stop').click();
    await finished(page, 'Stopped');
    if (name === 'Second') continue;
    counts.push({
      frames: await countObjects(page, isFrame),
      undoStacks: await countObjects(page, isUndoStack),
      models: await countModels(page),
    });
  }
  expect(counts[0].undoStacks).toBeGreaterThan(0);
  expect(counts[1]).toEqual(counts[0]);
});
