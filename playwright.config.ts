import { defineConfig } from '@playwright/test';
import { findChromium, SOFTWARE } from './cli/chromium';

export default defineConfig({
  testDir: 'e2e',
  // SwiftShader takes every core by itself. A second worker fills the time in which a test only waits.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    // Each new context would otherwise store the whole app for offline use.
    serviceWorkers: 'block',
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findChromium(), ...SOFTWARE },
  },
});
