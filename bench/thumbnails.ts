/** `npm run thumbnails [-- SAMPLE...]` runs samples in the page, and saves their pictures for the gallery. */
import { readdirSync, writeFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { Session } from '../cli/session';

declare global {
  interface Window {
    lastPixels?: ImageData;
  }
}

const SIZE = { width: 448, height: 280 };
/** Where a software adapter's `small` preset gives a poor picture. */
const SETTINGS: Record<string, string> = {
  'marching-cubes': '&size=96',
  'lattice-boltzmann': '&width=160&height=56&steps=900',
  multigrid: '&levels=6',
  'runge-kutta': '&side=160&steps=60',
  stereo: '&side=448&shifts=40&radius=3',
  'value-iteration': '&shocks=64&sweeps=12',
};
/** Gives the picture the same room for every sample. */
const STAGE =
  '.view-figure { position: fixed !important; z-index: 40; inset: 50px auto auto 0 !important; width: 720px; height: 480px; }';
/** Legible on a light card and a dark one. */
const BARE_CHART =
  '* { background: none !important; --text: #79818f; --text-muted: #79818f; --border: #79818f40; --surface: #0000; }';

/** The page paints a backdrop and axes around the pixels. Without them, one file suits both themes. */
function keepPixels(): void {
  const { prototype } = OffscreenCanvasRenderingContext2D;
  const { putImageData } = prototype;
  prototype.putImageData = function (pixels: ImageData, x: number, y: number) {
    window.lastPixels = pixels;
    Reflect.apply(putImageData, this, [pixels, x, y]);
  };
}

/** Crops to what is drawn. A picture without gaps fills the thumbnail, and any other fits inside it. */
async function encode({ png, width, height }: typeof SIZE & { png?: number[] }): Promise<string> {
  const source = await createImageBitmap(png ? new Blob([Uint8Array.from(png)]) : (window.lastPixels as ImageData));
  const whole = new OffscreenCanvas(source.width, source.height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  whole.drawImage(source, 0, 0);
  const { data } = whole.getImageData(0, 0, source.width, source.height);
  let [left, top, right, bottom, drawn] = [Infinity, Infinity, 0, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data[4 * pixel + 3] < 16) continue;
    const [x, y] = [pixel % source.width, Math.floor(pixel / source.width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
    drawn++;
  }
  if (!drawn) throw new Error('The picture is empty.');
  const [wide, tall] = [right - left, bottom - top];
  const scales = [width / wide, height / tall];
  const fills = drawn > 0.98 * wide * tall && Math.max(...scales) < 2 * Math.min(...scales);
  const [w, h] = fills ? [width, height] : [wide, tall].map((side) => 0.92 * side * Math.min(...scales));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { imageSmoothingQuality: 'high' });
  pen.drawImage(source, left, top, wide, tall, (width - w) / 2, (height - h) / 2, w, h);
  // WebP keeps opacity without loss, so fewer levels make a much smaller file.
  const image = pen.getImageData(0, 0, width, height);
  for (let alpha = 3; alpha < image.data.length; alpha += 4)
    image.data[alpha] = 51 * Math.round(image.data[alpha] / 51);
  pen.putImageData(image, 0, 0);
  return canvas.toDataURL('image/webp', 0.7).split(',')[1];
}

/** A sample without a picture shows where its time went. */
async function timingChart(page: Page): Promise<number[]> {
  await page.getByRole('tab', { name: 'Timing' }).click();
  const chart = page.locator('.recharts-wrapper').first();
  await chart.evaluate((element) => Object.assign(element.style, { width: '340px', height: '200px' }));
  await page.mouse.move(0, 0);
  await page.waitForTimeout(software ? 2000 : 500);
  return [...(await chart.screenshot({ omitBackground: true, style: BARE_CHART }))];
}

async function thumbnailOf(page: Page, address: string): Promise<Buffer> {
  await page.addInitScript(keepPixels);
  await page.goto(address);
  await page.addStyleTag({ content: STAGE });
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const verdict = await page.locator('.current-verdict[aria-busy=false][data-outdated=false] .verdict').innerText();
  if (verdict !== 'Pass') throw new Error(`The verdict of ${address} is ${verdict}.`);
  // A slow picture is first drawn coarsely.
  await page.waitForTimeout(software ? 3000 : 500);
  const png = (await page.locator('.view-figure').count()) ? undefined : await timingChart(page);
  return Buffer.from(await page.evaluate(encode, { png, ...SIZE }), 'base64');
}

const folders = readdirSync('src/samples', { withFileTypes: true }).filter((entry) => entry.isDirectory());
const session = await Session.open();
const software = await session.page.evaluate(
  async () => (await navigator.gpu.requestAdapter())?.info.isFallbackAdapter,
);
try {
  for (const id of process.argv.length > 2 ? process.argv.slice(2) : folders.map(({ name }) => name)) {
    const page = await (session.page.context().browser() as Browser).newPage({ serviceWorkers: 'block' });
    page.setDefaultTimeout(300_000);
    const bytes = await thumbnailOf(page, `${session.url}#sample=${id}${SETTINGS[id] ?? ''}`);
    writeFileSync(`app/gallery/thumbnails/${id}.webp`, bytes);
    console.log(`${id}: ${bytes.length} bytes`);
    await page.close();
  }
} finally {
  await session.close();
}
