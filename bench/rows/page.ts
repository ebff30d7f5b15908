/** How quickly the page answers. Times are taken inside the page, from the input event to the change on screen. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { encodeLink } from '../../src/project';
import { formatBytes, formatMs } from '../../src/report/format';
import { type Bench, sample } from '../bench';

const TRIALS = 7;
const IDLE = '.current-verdict[aria-busy=false] .verdict';

export const SHELL_BUDGET_BYTES = 200_000;

/** The gzipped size of the scripts that the built page loads before it paints. */
export function shellBytes(): number {
  const scripts = readFileSync('dist/app/index.html', 'utf8').match(/assets\/[^"]+\.js/g) ?? [];
  return scripts.reduce((sum, script) => sum + gzipSync(readFileSync(`dist/app/${script}`)).length, 0);
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();

/** From the user's next click or key until `selector` matches. */
async function timeUntil(page: Page, selector: string, act: () => Promise<void>): Promise<number> {
  const watch = await page.evaluateHandle((selector) => {
    let start: number | undefined;
    for (const type of ['click', 'keydown']) {
      addEventListener(type, (event) => (start ??= event.timeStamp), { capture: true, once: true });
    }
    const elapsed = new Promise<number>((resolve) => {
      new MutationObserver((_, observer) => {
        if (start === undefined || !document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    return { elapsed };
  }, selector);
  await act();
  return watch.evaluate(({ elapsed }) => elapsed);
}

/** The median, after a trial to warm up. */
async function typical(trial: () => Promise<number>): Promise<number> {
  await trial();
  const times: number[] = [];
  while (times.length < TRIALS) times.push(await trial());
  return times.sort((a, b) => a - b)[TRIALS >> 1];
}

async function runToVerdict(page: Page): Promise<number> {
  const ms = await timeUntil(page, '[aria-busy=true] > [data-verdict=pass]', () => press(page, 'Run'));
  await page.waitForSelector(IDLE);
  return ms;
}

async function keyToDiagnostic(page: Page): Promise<number> {
  const ms = await timeUntil(page, '.squiggly-error', () => page.keyboard.press('7'));
  await page.keyboard.press('Backspace');
  await page.waitForSelector('.squiggly-error', { state: 'detached' });
  return ms;
}

/** `keys` open a widget, which Escape closes. */
const keysTo = (selector: string, keys: string[]) => async (page: Page) => {
  for (const key of keys.slice(0, -1)) await page.keyboard.press(key);
  const ms = await timeUntil(page, selector, () => page.keyboard.press(keys[keys.length - 1]));
  await page.keyboard.press('Escape');
  await page.waitForSelector(selector, { state: 'detached' });
  return ms;
};

async function stopEndlessLoop(page: Page): Promise<number> {
  await press(page, 'Run');
  await page.getByRole('tab', { name: 'Console 1' }).waitFor();
  return timeUntil(page, '[data-verdict=stopped]', () => press(page, 'Stop'));
}

/** Browsers report only tasks of over 50 ms, so 0 stands for any that is shorter. */
async function longestTask(page: Page): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const durations = [0];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return durations;
  });
  await runToVerdict(page);
  await page.waitForTimeout(300);
  return Math.max(...(await watch.jsonValue()));
}

export default async ({ session, add }: Bench) => {
  const size = shellBytes();
  const target = formatBytes(SHELL_BUDGET_BYTES);
  add({
    work: 'Page: script before the shell paints, gzipped',
    measured: formatBytes(size),
    target,
    met: size <= SHELL_BUDGET_BYTES,
  });

  const page = await (session.page.context().browser() as Browser).newPage();
  async function open(name: string, files: Record<string, string>, preset?: string) {
    await page.goto(session.url + encodeLink({ name, files, preset, params: {}, data: [] }));
    await page.waitForFunction((name) => document.title.startsWith(name) && document.querySelector('.view-line'), name);
  }
  async function row(work: string, targetMs: number, trial: (page: Page) => Promise<number>) {
    const ms = await typical(() => trial(page));
    add({
      work: `Page: ${work}`,
      measured: ms ? formatMs(ms) : 'under 50 ms',
      target: `${targetMs} ms`,
      met: ms <= targetMs,
    });
  }

  await open('Small', await sample('saxpy'), 'test');
  await row('Run to verdict, warm, small kernel', 150, runToVerdict);

  const helper = (i: number) => `fn f${i}(x: f32) -> f32 {\n  let y = x * ${i}.0;\n  return sqrt(y) + x;\n}\n`;
  await open('Long', { 'long.wgsl': Array.from({ length: 250 }, (_, i) => helper(i)).join('') });
  await page.locator('.view-line').first().click();
  await page.keyboard.press('Home');
  await row('keystroke to WGSL diagnostic, 1,000 lines', 200, keyToDiagnostic);
  // To the `y` in the last function's `sqrt(y)`.
  const toName = ['ControlOrMeta+End', 'ArrowUp', 'ArrowUp', 'End', ...Array(7).fill('ArrowLeft')];
  for (const key of toName) await page.keyboard.press(key);
  await row('WGSL completion, 1,000 lines', 200, keysTo('.suggest-widget.visible .monaco-list-row', ['Control+Space']));
  await row(
    'WGSL hover, 1,000 lines',
    200,
    keysTo('.monaco-hover:not(.hidden) .hover-row', ['ControlOrMeta+k', 'ControlOrMeta+i']),
  );

  await open('Endless', { 'main.ts': "console.log('looping');\nwhile (true);" });
  await row('Stop, in an endless loop', 250, stopEndlessLoop);

  await open('Cubes', await sample('marching-cubes'), 'small');
  await page.getByRole('tab', { name: 'Timing' }).click();
  await row('longest main-thread task in a run of marching cubes, with Timing open', 50, longestTask);
  await page.close();
};
