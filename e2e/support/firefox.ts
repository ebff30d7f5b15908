/** Stock Firefox with WebGPU, which Playwright cannot drive. On Linux it computes on Mesa's lavapipe. */
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DRIVERS = '/usr/share/vulkan/icd.d';

export function findFirefox() {
  const onPath = ['firefox-esr', 'firefox'].flatMap((command) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command)),
  );
  const usual = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    join(process.env.PROGRAMFILES ?? '', 'Mozilla Firefox/firefox.exe'),
  ];
  return process.env.KERNELPAD_FIREFOX || [...onPath, ...usual].find(existsSync);
}

export function findLavapipe() {
  const name = existsSync(DRIVERS) && readdirSync(DRIVERS).find((name) => name.startsWith('lvp_icd'));
  return name ? join(DRIVERS, name) : undefined;
}

export const hasFirefox = () => Boolean(findFirefox() && (process.platform !== 'linux' || findLavapipe()));

export async function launchFirefox() {
  const { default: puppeteer } = await import('puppeteer-core');
  const driver = findLavapipe();
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    env: { ...process.env, ...(driver && { VK_ICD_FILENAMES: driver }) },
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: {
      'dom.webgpu.enabled': true,
      'dom.webgpu.workers.enabled': true,
      'gfx.webgpu.ignore-blocklist': true,
      'dom.serviceWorkers.enabled': false,
      ...(driver && { 'dom.webgpu.wgpu-backend': 'vulkan' }),
    },
  });
}
