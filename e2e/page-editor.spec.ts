import {
  alerts,
  append,
  button,
  code,
  doubling,
  field,
  KERNEL,
  linkTo,
  openFile,
  region,
  replaceText,
  run,
} from './page-driver';
import { expect, test } from './support';

const errors = (page) => page.locator('.squiggly-error');

async function nextProblem(page) {
  await expect(errors(page)).not.toHaveCount(0);
  await page.keyboard.press('F8');
  return page.locator('.marker-widget');
}

test('TypeScript knows the API and the shaders, and follows their edits', async ({ page }) => {
  await page.goto(linkTo(doubling()));
  await append(page, 'param');
  await page.keyboard.type('.');
  await expect(page.getByRole('listbox')).toContainText(/choice.*float/, { timeout: 30_000 });
  await page.keyboard.press('Escape');

  await replaceText(page, "import * as shader from './twice.wgsl';\nshader");
  await page.keyboard.type('.');
  await expect(page.getByRole('listbox')).toContainText('twice');
  await page.keyboard.press('Escape');

  await replaceText(page, doubling()['main.ts']);
  await expect(errors(page)).toHaveCount(0);
  await openFile(page, 'twice.wgsl');
  await replaceText(page, KERNEL.replaceAll(/\by\b/g, 'values'));
  await openFile(page, 'main.ts');
  await code(page).click();
  await expect(await nextProblem(page)).toContainText(/'y' does not exist in type/);

  await page.goto(
    linkTo({
      'main.ts': "import { count } from './other';\nconst text: string = count;\ntext;",
      'other.ts': 'export const count = 1;',
    }),
  );
  await expect(code(page)).toContainText('./other');
  await code(page).click();
  await expect(await nextProblem(page)).toContainText("'number' is not assignable to type 'string'");
});

test('WGSL errors are underlined as they are typed, through imports too', async ({ page }) => {
  const importing = `import package::factor::factor;\n${KERNEL.replace('2u', 'factor()')}`;
  await page.goto(linkTo({ ...doubling('', importing), 'factor.wgsl': 'fn factor() -> u32 { return 2u; }\n' }));
  await openFile(page, 'factor.wgsl');
  await append(page, 'const bad: u32 = missing;');
  await expect(await nextProblem(page)).toContainText("unresolved value 'missing'");
  await expect(page.locator('.active-line-number')).toHaveText('2');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+/');
  await expect(errors(page)).toHaveCount(0);

  await openFile(page, 'twice.wgsl');
  await replaceText(page, importing.replace('factor()', 'f32(factor())'));
  await expect(await nextProblem(page)).toContainText('no matching overload');
  await expect(page.locator('.active-line-number')).toHaveText('6');
});

test('undo stays within its file and its project', async ({ page }) => {
  await page.goto(linkTo(doubling()));
  await append(page, '// in main');
  await openFile(page, 'twice.wgsl');
  await append(page, '// in the kernel');
  for (let times = 0; times < 10; times++) await page.keyboard.press('ControlOrMeta+z');
  await expect(code(page)).not.toContainText('in the kernel');
  await expect(code(page)).toContainText('fn twice');
  await openFile(page, 'main.ts');
  await expect(code(page)).toContainText('in main');

  await page.goto(linkTo({ 'main.ts': '// another project' }));
  await expect(code(page)).toHaveText('// another project');
  await code(page).click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(code(page)).toHaveText('// another project');
});

test('files are added, renamed and deleted', async ({ page }) => {
  await page.goto(linkTo(doubling()));
  await expect(code(page)).toBeVisible();
  await button(page, 'New file').click();
  for (const [name, objection] of [
    ['notes', 'End the name'],
    ['Main.ts', 'already a file'],
    ['../up.ts', 'inside the project'],
  ]) {
    await field(page, 'File name').fill(name);
    await page.keyboard.press('Enter');
    await expect(alerts(page)).toContainText(objection);
  }
  await field(page, 'File name').fill('draft.ts');
  await page.keyboard.press('Enter');
  await append(page, "throw new Error('from the helper');");

  await button(page, 'Rename draft.ts').focus();
  await page.keyboard.press('Enter');
  await field(page, 'File name').fill('lib/helper.ts');
  await page.keyboard.press('Enter');
  await openFile(page, 'main.ts');
  await append(page, "import './lib/helper';");
  await run(page, 'Error');
  await expect(page.getByRole('tabpanel')).toContainText(/lib\/helper.ts:1.*from the helper/);

  await button(region(page, 'Files'), 'lib/helper.ts').hover();
  await button(page, 'Delete lib/helper.ts').click();
  await expect(region(page, 'Files').getByRole('listitem')).toHaveText(['main.ts', 'twice.wgsl']);
});
