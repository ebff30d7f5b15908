import { button, code, region } from './page-driver';
import { expect, test } from './support';

test('a newcomer works through a lesson, and finds the work and the progress again', async ({ page }) => {
  const course = region(page, 'Course');
  const result = page.getByRole('status', { name: 'Check result' });
  const check = () => page.getByRole('button', { name: /^Check/ }).click();
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));

  await test.step('the sidebar leads to the first lesson, and fetches no other', async () => {
    await page.goto('./#sample=saxpy');
    await button(course, 'Learn GPU programming').click();
    await expect(code(page)).toContainText('fahrenheit[0]');
    await expect(page.getByRole('img', { name: /^A loop visits/ })).toHaveJSProperty('naturalWidth', 400);
    expect(fetched.filter((url) => /\/picture.*\.js$/.test(url))).toHaveLength(1);
  });

  await test.step('only a pass counts as done', async () => {
    await check();
    await expect(result).toContainText('1 of 3 points');
    await expect(course).toContainText('16 lessons');
    await button(page, 'Show the solution').click();
    await button(page, 'Put it in the editor').click();
    await check();
    await expect(result).toContainText('3 of 3 points');
    await button(page, 'On to lesson 2').click();
    await expect(button(course, '2. Bounds and workgroups')).toHaveAttribute('aria-current', 'true');
  });

  await test.step('a later visit resumes', async () => {
    await page.goto('./');
    await expect(page.getByRole('heading', { name: 'Bounds and workgroups' })).toBeVisible();
    await button(course, '1. A first kernel, done').click();
    await expect(code(page)).toContainText('fahrenheit[id.x]');
    expect(await page.evaluate(() => localStorage.getItem('kernelpad:course'))).toBe(
      '{"version":1,"passed":["first-kernel"]}',
    );
  });

  await test.step('the last lesson leads to the samples', async () => {
    await course.getByRole('button', { name: /^16\./ }).click();
    await page.getByRole('link', { name: 'Knapsack' }).click();
    await button(course, 'Go on with lesson 2').click();
    await expect(page).toHaveURL(/#lesson=bounds$/);
  });
});
