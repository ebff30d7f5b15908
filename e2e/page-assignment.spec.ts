import { readAssignment } from '../src/assignment';
import { readProjectFile } from '../src/project';
import { unpackLink } from '../src/project/link';
import {
  button,
  code,
  doubling,
  download,
  expectAccessible,
  field,
  finished,
  KERNEL,
  linkTo,
  openFile,
  region,
  replaceText,
  run,
  saved,
} from './page-driver';
import { expect, test } from './support';

const status = (page, name) => page.getByRole('status', { name });
const SLOW = { timeout: 60_000 };

async function enter(scope, name, text) {
  await field(scope, name).fill(text);
  await field(scope, name).press('Enter');
}

test('a teacher gives out an assignment, and a student works on it and hands it in', async ({ page }) => {
  const dialog = page.getByRole('dialog');
  const starter = KERNEL.replace('if (id.x < arrayLength(&y)) { y[id.x] *= 2u; }', 'y[id.x] += y[id.x];');
  let link = '';

  await test.step('any experiment becomes one, but is not given out solved', async () => {
    await page.goto(linkTo(doubling(), { params: { n: 64 } }));
    await run(page);
    await button(page, 'Make an assignment').click();
    await button(page, 'Give out').click();
    await expect(dialog).toContainText('The starter is still the solution');
    await expect(field(dialog, 'Link')).toBeHidden();
    await page.keyboard.press('Escape');
  });

  await test.step('cases, goals and hints are set, and verified', async () => {
    await replaceText(page, starter);
    const cases = region(page, 'Cases');
    await button(cases, 'Goal').click();
    await button(cases, 'Case').click();
    await enter(cases.getByRole('group', { name: 'Case 2' }), 'n', '65');
    await button(cases, 'Case').click();
    const third = cases.getByRole('group', { name: 'Case 3' });
    await enter(third, 'n', '777');
    await enter(third, 'Points', '5');
    await third.getByRole('checkbox', { name: 'Private' }).check();
    await button(page, 'Hint').click();
    await field(page, 'Hint 1').fill('Test the index.');
    await button(page, 'Write the task').click();
    await expect(code(page)).toBeVisible();
    await button(page, 'Delete README.md').press('Enter');
    await expect(button(region(page, 'Files'), 'twice.wgsl')).toBeFocused();
    await button(page, 'Undo').click();
    await button(page, 'Verify').click();
    await expect(status(page, 'Verify result')).toContainText('The solution passes, and the starter fails', SLOW);
    await expectAccessible(page);
  });

  await test.step("the students' link holds no solution, private case or result", async () => {
    await page.getByRole('tab', { name: 'Run and inspect' }).click();
    await enter(page, 'n', '777');
    await run(page, 'Fail');
    await button(page, 'Share').click();
    link = await field(dialog, 'Link').inputValue();
    const { stored } = unpackLink(link);
    expect(Object.keys(stored).sort()).toEqual(['data', 'files', 'name', 'params']);
    expect(JSON.stringify(stored)).not.toMatch(/\b777\b|Case 3|\*= 2u/);
    await button(dialog, 'Embed').click();
    await expect(field(dialog, 'Snippet')).toHaveValue(/\?embed#.*clipboard-write/);
    await button(dialog, 'Full copy, for grading').click();
    await expect(button(dialog, 'Embed')).toBeHidden();
    expect(unpackLink(await field(dialog, 'Link').inputValue()).project.files['twice.solution.wgsl']).toBe(KERNEL);
    await page.keyboard.press('Escape');
  });

  await test.step('a student checks, and is led to the line', async () => {
    await page.goto(link);
    await button(page, 'Show hint 1 of 1').click();
    await expect(page.getByRole('list', { name: 'Hints' })).toHaveText('Test the index.');
    await openFile(page, 'main.ts');
    await expect(code(page)).toContainText('experiment');
    await replaceText(page, 'spoilt');
    await expect(code(page)).not.toContainText('spoilt');
    await button(page, 'Check').click();
    await expect(status(page, 'Check result')).toHaveText('Fail2 of 3 points', SLOW);
    await button(page.getByRole('list', { name: 'Cases' }), 'twice.wgsl:5').click();
    await expect(code(page)).toContainText('y[id.x] += y[id.x]');
    await expectAccessible(page);
    await button(page, 'Run and inspect Case 2').click();
    await finished(page, 'Fail');
    await replaceText(page, KERNEL.replace('*= 2u', '<<= 1u'));
    await page.keyboard.press('ControlOrMeta+Shift+Enter');
    await expect(status(page, 'Check result')).toHaveText('Pass3 of 3 points', SLOW);
    await saved(page);
  });

  await test.step('the link resumes their copy, which they hand in', async () => {
    await page.goto(link);
    await expect(status(page, 'Check result')).toHaveText('');
    await expect(code(page)).toContainText('<<= 1u');
    await button(page, 'Hand in').click();
    await field(dialog, 'Your name').fill('Zoë Åberg');
    const { project } = unpackLink(await field(dialog, 'Link').inputValue());
    expect(readAssignment(project.files).student.name).toBe('Zoë Åberg');
    expect(project.files['twice.wgsl']).toContain('<<= 1u');
    const file = await download(page, button(dialog, 'Download file'));
    expect(readProjectFile(file.bytes).files).toEqual(project.files);
  });
});

test('the self-test runs a kernel without the editor, and says what is missing', async ({ page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('Storage is blocked.', 'SecurityError');
    };
  });
  await page.goto('./selftest.html');
  await expect(field(page, 'Result')).toHaveValue(/Sandbox: works.*Storage: limited.*A kernel: works/, SLOW);
  await expect(page.getByRole('status')).toContainText('will do for assignments');
  await expect(page.getByText('Allow this site to store data')).toBeVisible();
  expect(requested.filter((url) => /editor|monaco/.test(url))).toEqual([]);
  await expectAccessible(page);
});
