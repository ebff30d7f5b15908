// Makes sure that there is a Chromium for the tests and, where it can be installed, a Firefox.
import { existsSync } from 'node:fs';
import { runnerImport } from 'vite';
import { succeeds } from './tools.mjs';

const { findChromium } = (await runnerImport('./cli/chromium.ts')).module;
const { hasFirefox } = (await runnerImport('./e2e/support/firefox.ts')).module;

function install(...packages) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  succeeds('apt-get', 'update', '-qq');
  succeeds('apt-get', 'install', '-y', '-qq', ...packages);
}

if (!findChromium()) succeeds('npx', '--no', '--', 'playwright', 'install', 'chromium', '--no-shell');
if (!findChromium()) install('chromium');
if (!hasFirefox()) install('firefox-esr', 'mesa-vulkan-drivers');
if (!findChromium()) {
  console.error('No Chrome, Chromium or Edge was found. Install one, or set KERNELPAD_CHROMIUM to its path.');
  process.exit(1);
}
