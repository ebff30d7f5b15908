/** Finds a Chromium, and starts it with WebGPU. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type LaunchOptions } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];

function usualPlaces(): string[] {
  const apps = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const programs = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((variable) =>
    ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].map((path) =>
      join(process.env[variable] ?? '', path),
    ),
  );
  return [...apps, ...programs, '/opt/google/chrome/chrome', '/snap/bin/chromium'];
}

export function findChromium(): string | undefined {
  const setting = process.env.KERNELPAD_CHROMIUM;
  if (setting && !existsSync(setting)) throw new Error(`KERNELPAD_CHROMIUM names ${setting}, which does not exist.`);
  const onPath = COMMANDS.flatMap((command) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command)),
  );
  return setting || [...onPath, ...usualPlaces(), chromium.executablePath()].find((path) => existsSync(path));
}

/** Playwright's own flags already turn off background networking. */
const COMMON = ['--enable-unsafe-webgpu', '--disable-quic', '--site-per-process'];

export const SOFTWARE = {
  args: [
    ...COMMON,
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
    '--use-webgpu-adapter=swiftshader',
  ],
};

export const HARDWARE = {
  args: [
    ...COMMON,
    '--enable-gpu',
    '--ignore-gpu-blocklist',
    ...(process.platform === 'linux'
      ? ['--enable-features=Vulkan', '--use-angle=vulkan', '--disable-vulkan-surface']
      : []),
  ],
};

export type Launch = Pick<LaunchOptions, 'args' | 'env' | 'handleSIGINT' | 'handleSIGTERM' | 'handleSIGHUP'>;

export function launchChromium(launch: Launch) {
  const executablePath = findChromium();
  if (executablePath) return chromium.launch({ executablePath, ...launch });
  throw new Error('No Chrome, Chromium or Edge was found. Install one, or set KERNELPAD_CHROMIUM to its path.');
}

/** Mesa's software driver is all that many Linux machines have. With `HARDWARE`, asking it for an adapter never returns. */
export async function drawsWithLavapipe(browser: Browser): Promise<boolean> {
  const { gpu } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
  return /llvmpipe/.test(String(gpu.auxAttributes?.glRenderer));
}
