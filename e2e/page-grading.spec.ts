import Papa from 'papaparse';
import { encodeLink, writeProjectFile } from '../src/project';
import { assignment, classOf, csvOf, handedIn, linkOf, SOLUTION, tableOf } from '../test/grading/class';
import { button, download, drop, expectAccessible, finished, problems } from './page-driver';
import { expect, test } from './support';

test('a teacher grades in the page, resumes after a reload, and opens a failure with its seed', async ({ page }) => {
  const students = classOf(18, ['wrong', 'cut', 'checker', 'slow']);
  const status = page.getByRole('status', { name: 'Grading' });
  const downloadRows = async () =>
    Papa.parse(String((await download(page, button(page, 'Download CSV'))).bytes).trim(), { header: true }).data;
  await page.goto(`./${encodeLink(assignment())}`);
  await expect(button(page, 'Grade a class')).toBeVisible();

  const before = await test.step('a dropped table starts it, and Stop keeps what is done', async () => {
    await drop(page, { 'class.csv': tableOf(students) });
    await page.getByRole('row', { name: /^Student 2 wrong Fail/ }).waitFor();
    await button(page.getByRole('dialog'), 'Stop').click();
    await expect(status).toContainText('not graded');
    return downloadRows();
  });

  const rows = await test.step('a reload loses nothing', async () => {
    await page.reload();
    await button(page, 'Grade a class').click();
    await button(page, 'Resume').click();
    await expect(status).toHaveText('18 submissions: 6 passed, 9 failed, 3 could not run.');
    await expectAccessible(page);
    const rows = await downloadRows();
    expect(rows).toMatchObject(students.map(({ name, verdict, points }) => ({ name, verdict, points: `${points}` })));
    expect(rows.slice(0, 3)).toEqual(before.slice(0, 3));
    return rows;
  });

  await test.step("a failure opens with its seed, under the teacher's checker", async () => {
    await button(page, 'Open Student 5 checker').click();
    await finished(page, 'Fail');
    await expect(problems(page)).toContainText(/total\[0\] is \d+/.exec(rows[4].reason)[0]);
    await button(page, 'Back to grading').click();
  });

  await test.step('an ambiguous table is asked about, and unchanged submissions keep their grades', async () => {
    await drop(page, {
      'labs.csv': csvOf([
        ['Name', 'Lab 1', 'Lab 2'],
        [students[0].name, students[1].answer, students[0].answer],
      ]),
    });
    await button(page, '3 ("Lab 2")').click();
    await expect(status).toHaveText('1 submission: 1 passed.');
    expect(await downloadRows()).toEqual([rows[0]]);
  });

  await test.step('project files are a class too', async () => {
    await drop(page, {
      'Ada.kernelpad.json': writeProjectFile(handedIn({ 'sum.wgsl': SOLUTION })),
      'Ben.kernelpad.json': '{',
    });
    await expect(status).toHaveText('2 submissions: 1 passed, 1 could not run.');
  });

  await test.step('a changed assignment keeps the class, but none of its grades', async () => {
    await page.goto(`./${encodeLink(assignment({ timeLimit: 3 }))}`);
    await page.reload();
    await button(page, 'Grade a class').click();
    await expect(status).toHaveText('2 submissions: 1 could not run, 1 not graded.');
    await expect(page.getByRole('dialog')).toContainText('the earlier grades are not used');
  });

  await test.step('a kernel that would run for minutes within the loop budget holds up nobody', async () => {
    const looping = (rounds, steps) => {
      const delay = `var h = 1.0; for (var k = 0; k < ${rounds}; k++) { ${'h = sin(h) + cos(h);'.repeat(steps)} }`;
      return linkOf({ 'sum.wgsl': SOLUTION.replace('if (id.x', `${delay} if (h < 9 && id.x`) });
    };
    await drop(page, {
      'long.csv': csvOf([
        ['Name', 'Link'],
        ['Minutes', looping(4e6, 16)],
        ['Moments', looping(4100, 1)],
      ]),
    });
    await expect(status).toHaveText('2 submissions: 1 passed, 1 not graded.');
    expect((await downloadRows())[0]).toMatchObject({
      name: 'Minutes',
      points: '',
      reason: expect.stringContaining('loops far longer'),
    });
  });
});
