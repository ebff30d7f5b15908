import { button, code, doubling, linkTo, openFile, run } from './page-driver';
import { expect, test } from './support';

const KERNEL = `import kernelpad::random::randomStream;
import package::cell::{Cell, settle};

@group(0) @binding(0) var<storage, read_write> y: array<u32>;

@compute @workgroup_size(64)
fn twice(@builtin(global_invocation_id) id: vec3u) {
  var cell: Cell;
  var stream = randomStream(1, id.x);
  settle(0);
  if (id.x == 1000) { printf("far %d", id.x); }
      if(id.x<arrayLength(&y)){y[id.x]*=2u;}
}
`;
const CELL = `// One site of the grid.
struct Cell { mass: f32, at: vec3f, heat: f32 }

fn settle(lane: u32) @diagnostic(off, derivative_uniformity) {
  if (lane == 0) {
    workgroupBarrier();
  }
}
`;

test('WGSL is completed, described, navigated, renamed and formatted', async ({ page }) => {
  const thrown = [];
  page.on('pageerror', ({ message }) => thrown.push(message));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const activeTab = page.locator('.file-tabs [aria-current=true]');
  const activeLine = page.locator('.active-line-number');
  const picker = page.locator('.quick-input-widget');
  async function moveTo(line, column) {
    await page.locator('.monaco-editor').first().getByRole('textbox').first().focus();
    await press('Control+g');
    await picker.locator('input[type=text]').fill(`:${line}:${column}`);
    await expect(picker).toContainText(new RegExp(`line ${line}`));
    await press('Enter');
    await expect(picker).toBeHidden();
    await expect(activeLine).toHaveText(String(line));
  }
  async function renameTo(name) {
    await press('F2');
    await page.locator('.rename-input').fill(name);
    await press('Enter');
  }
  await page.goto(linkTo({ ...doubling('', KERNEL), 'cell.wgsl': CELL }));
  await expect(code(page)).toContainText('twice');

  await test.step('from a TypeScript import to the kernel', async () => {
    await moveTo(2, 11);
    await press('F12');
    await expect(activeTab).toHaveText('twice.wgsl');
    await expect(activeLine).toHaveText('7');
  });

  await test.step('renaming a kernel and a binding', async () => {
    await renameTo('doubled');
    await expect(code(page)).toContainText('fn doubled');
    await moveTo(4, 48);
    await press('Shift+F12');
    await expect(page.locator('.reference-zone-widget')).toContainText('main.ts');
    await press('Escape');
    await renameTo('Cell');
    await expect(page.locator('.monaco-editor-overlaymessage')).toContainText('already declared');
    await renameTo('values');
    await expect(code(page)).toContainText('values: array');
  });

  await test.step('format and outline', async () => {
    await button(page, 'Format').click();
    await expect(code(page)).toContainText('if (id.x < arrayLength(&values)) {');
    await expect(code(page).getByText(/^"far\s%d"$/)).toHaveCSS('color', 'rgb(22, 112, 63)');
    await button(page, 'Outline').click();
    await expect(picker).toContainText(/values.*doubled/);
    await press('Escape');
    await run(page);
  });

  await test.step('hover, completion and signature help', async () => {
    await moveTo(8, 14);
    await press('ControlOrMeta+k', 'ControlOrMeta+i');
    await expect(page.locator('.monaco-hover:not(.hidden)')).toContainText(/One site of the grid.*4\s+12\s+padding/s);
    await press('Escape', 'End', 'Enter');
    await page.keyboard.type('let a = clamp(1, ');
    await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText('low: N');
    await page.keyboard.type('cell.');
    await expect(page.locator('.suggest-widget')).toContainText(/mass.*at.*heat/);
    await press('Escape', 'Escape', 'ControlOrMeta+Shift+k');
    await expect(code(page)).not.toContainText('clamp');
  });

  await test.step("the library's source", async () => {
    await moveTo(9, 18);
    await press('F12');
    await expect(activeTab).toHaveText('kernelpad/random.wgsl');
    await expect(button(page, 'Format')).toBeDisabled();
  });

  await test.step('a fault in an imported file is explained on its own line', async () => {
    await openFile(page, 'twice.wgsl');
    await expect(activeTab).toHaveText('twice.wgsl');
    await moveTo(10, 10);
    await press('Delete');
    await page.keyboard.insertText('id.x');
    await expect(page.locator('.squiggly-error')).toHaveCount(1);
    await openFile(page, 'cell.wgsl');
    await expect(code(page)).toContainText('One site');
    await expect(page.locator('.squiggly-error')).toHaveCount(1);
    await moveTo(6, 8);
    await press('ControlOrMeta+k', 'ControlOrMeta+i');
    await expect(page.locator('.monaco-hover:not(.hidden)')).toContainText('Every invocation must reach this call');
  });
  expect(thrown).toEqual([]);
});
