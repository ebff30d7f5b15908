/**
 * Whether memory stays flat over 500 mixed runs in the page, or `KERNELPAD_RUNS` of them. Stop and a change of project
 * replace the sandbox, which would hide its leaks, so the second half does without them.
 */
import type { Browser, Page } from 'playwright-core';
import { encodeLink } from '../../src/project';
import { formatBytes } from '../../src/report/format';
import type { Bench } from '../bench';
import { type Memory, memoryOf } from '../memory';

const RUNS = Number(process.env.KERNELPAD_RUNS ?? 500);
const PANELS = ['Result', 'Timing', 'Timeline', 'History', 'Inspect', 'Console'];

const MAIN = `import { experiment, view } from 'kernelpad';
import { twice } from './twice.wgsl';
import { options } from './options';

export default experiment({
  checkRaces: options.races,
  input: ({ random }) => ({ x: random.u32(1024, 1000) }),
  cpu({ x }) {
    console.log('started');
    while (options.endless);
    return { y: x.map((value) => 2 * value) };
  },
  gpu({ x }, gpu) {
    gpu.zeros('u32', 2 ** 18);
    const y = gpu.array(x, { shape: [32, 32] });
    if (options.toolkit) return { y: gpu.map(\`2 * y + 0 * \${options.edit}\`, { y }) };
    gpu.run(twice, { y }, { threads: x.length });
    return { y };
  },
  view: ({ y }) => view.heatmap(y),
});
`;
const KERNEL = `@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@compute @workgroup_size(64)
fn twice(@builtin(global_invocation_id) id: vec3u) { change(id.x); }
`;
const RIGHT = 'y[i] *= 2;';

interface Step {
  verdict: string;
  wgsl?: string;
  option?: 'races' | 'toolkit' | 'endless';
}

const IN_ONE_SANDBOX: Step[] = [
  { verdict: 'error', wgsl: 'y[i] *= nothing;' },
  { verdict: 'fail', wgsl: 'y[i] *= 3;' },
  { verdict: 'fail', wgsl: 'y[i + 1] = 0;' },
  { verdict: 'fail', wgsl: 'while (y[i] < 5000) { y[i] *= 1; }' },
  { verdict: 'pass', wgsl: `${RIGHT} if (i < 3) { printf("%u", i); }` },
  { verdict: 'pass', option: 'races' },
  { verdict: 'pass', option: 'toolkit' },
  { verdict: 'pass' },
];
const WITH_STOPS: Step[] = [...IN_ONE_SANDBOX, { verdict: 'stopped', option: 'endless' }, { verdict: 'pass' }];

/** The two files that a step edits. No two runs have the same, so that caches fill. */
function textsOf({ wgsl = RIGHT, option }: Step, edit: number): [string, string] {
  const options = { edit, races: false, toolkit: false, endless: false, ...(option && { [option]: true }) };
  return [`${KERNEL}fn change(i: u32) { ${wgsl} _ = ${edit}; }`, `export const options = ${JSON.stringify(options)};`];
}

const press = (page: Page, name: string) =>
  page.locator(`button:text-is("${name}"), button:has(:text-is("${name}"))`).first().dispatchEvent('click');

/** `waitForSelector` would hold on to each element that it finds. */
const until = (page: Page, selector: string) => page.locator(selector).first().waitFor();

async function retype(page: Page, file: string, text: string): Promise<void> {
  await press(page, file);
  await until(page, `.monaco-editor[data-uri$="${file}"]`);
  await page.locator('.monaco-editor [role=textbox]').first().focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await page.keyboard.insertText(text);
}

async function take(page: Page, step: Step, edit: number): Promise<void> {
  const [wgsl, options] = textsOf(step, edit);
  await retype(page, 'twice.wgsl', wgsl);
  await retype(page, 'options.ts', options);
  await page.keyboard.press('ControlOrMeta+Enter');
  if (step.verdict === 'stopped') {
    await until(page, '.results[data-superseded=true] [role=tab]:has-text("Console 1")');
    await press(page, 'Stop');
  }
  await until(page, `.current-verdict[aria-busy=false]:not(:has-text("before")) [data-verdict=${step.verdict}]`);
}

const showPanel = (page: Page, name: string) =>
  page.locator(`.results > .tab-bar [role=tab]:has-text("${name}")`).dispatchEvent('mousedown');

const FIGURES: [keyof Memory, string, (value: number) => string][] = [
  ['page', "the page's heap", formatBytes],
  ['sandbox', "the sandbox's heaps", formatBytes],
  ['editorWorkers', "the editor's workers' heaps", formatBytes],
  ['gpuProcess', 'the GPU process, resident', formatBytes],
  ['workers', 'workers', String],
  ['nodes', 'DOM nodes', String],
  ['listeners', 'event listeners', String],
  ['models', 'editor models', String],
];

export default async ({ session, add }: Bench) => {
  const page = await (session.page.context().browser() as Browser).newPage();
  let runs = 0;

  async function openProject(): Promise<void> {
    const [wgsl, options] = textsOf({ verdict: 'pass' }, runs);
    const files = { 'main.ts': MAIN, 'twice.wgsl': wgsl, 'options.ts': options };
    const name = `Project ${runs}`;
    await page.goto(session.url + encodeLink({ name, files, params: {}, data: [], repeats: 1, loopBudget: 100 }));
    await page.waitForFunction(
      (name) => document.title.startsWith(name) && Boolean(document.querySelector('.view-line')),
      name,
    );
  }

  for (const steps of [WITH_STOPS, IN_ONE_SANDBOX]) {
    const rounds = Math.ceil(RUNS / 2 / steps.length);
    const readings: (Memory & { runs: number })[] = [];
    for (let round = 1; round <= rounds; round++) {
      if (steps === WITH_STOPS) await openProject();
      for (const step of steps) {
        await showPanel(page, PANELS[runs % PANELS.length]);
        await take(page, step, ++runs);
      }
      if (![0.2, 0.6, 1].some((share) => round === Math.ceil(share * rounds))) continue;
      await showPanel(page, 'Result');
      await page.waitForTimeout(2000);
      readings.push({ ...(await memoryOf(page)), runs });
    }
    const kind = steps === WITH_STOPS ? 'with stops and new projects' : 'in one sandbox';
    const when = readings.map(({ runs }) => runs).join(', ');
    for (const [key, name, format] of FIGURES) {
      add({
        work: `Endurance ${kind}: ${name} after ${when} runs`,
        measured: readings.map((reading) => format(reading[key])).join(', '),
      });
    }
  }
  await page.close();
};
