/** A browser on another machine, behind `playwright run-server`. */
import { type Browser, chromium, type LaunchOptions, type Page } from 'playwright-core';
import { findChromium, type Launch } from './chromium';

const CONNECT_MS = 30_000;
/** A secure context, as WebGPU needs, under a name that leads nowhere. */
export const RELAYED_URL = 'https://kernelpad.invalid/';
/** A file goes as base64 in one message, and a server closes the connection at 100 MiB. */
export const MOST_RELAYED_BYTES = 50_000_000;
export const NEEDS_UNSAFE = 'Start the server with --unsafe, without which it ignores';

/** A server cannot be asked which browsers it has. The last is Playwright's headless shell. */
function browserChoices(): LaunchOptions[] {
  const paths = new Set([findChromium() ?? '/usr/bin/chromium', '/usr/bin/chromium']);
  return [
    ...['chromium', 'chrome', 'msedge'].map((channel) => ({ channel })),
    ...[...paths].map((executablePath) => ({ executablePath })),
    {},
  ];
}

/** Playwright's errors come with a call log, which would show an address's secret path. */
export function causeOf(error: unknown): string {
  const [first] = String((error as Error).message).split('\n');
  return first.replace(/^\w+\.\w+: /, '').replace(/(wss?:\/\/[^/\s]+)\S*/g, '$1');
}

const lastChoices = new Map<string, LaunchOptions[]>();

export async function connectChromium(address: string, { args }: Launch): Promise<Browser> {
  for (const choice of lastChoices.get(address) ?? browserChoices()) {
    try {
      const headers = { 'x-playwright-launch-options': JSON.stringify({ ...choice, args }) };
      const browser = await chromium.connect(address, { headers, timeout: CONNECT_MS });
      lastChoices.set(address, [choice]);
      return browser;
    } catch (error) {
      const [, theirs, ours] = /server version: v([\d.]+).*client version: v([\d.]+)/s.exec(String(error)) ?? [];
      if (theirs) throw new Error(`It runs Playwright ${theirs}, and this command needs ${ours}.`);
      if (!/doesn't exist|is not found|not supported on/.test(String(error))) throw new Error(causeOf(error));
    }
  }
  throw new Error(
    `It found no browser. ${NEEDS_UNSAFE} an installed Chromium, or run "npx playwright install chromium" there.`,
  );
}

/**
 * Answers the page's requests through the Playwright connection, from the server at `local`.
 * Playwright's `exposeNetwork` would open that whole server to the other machine.
 */
export async function relay(page: Page, local: string, isOffered: (path: string) => boolean): Promise<void> {
  await page.route('**', async (route) => {
    try {
      const url = route.request().url();
      const path = url.startsWith(RELAYED_URL) ? url.slice(RELAYED_URL.length) : '';
      if (!/^(headless\.html|sandbox\/[\w-]+\.js)$/.test(path) && !isOffered(`/${path}`)) return await route.abort();
      const response = await fetch(local + path);
      const body = Buffer.from(await response.arrayBuffer());
      await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
    } catch {
      await route.abort().catch(() => {});
    }
  });
}
