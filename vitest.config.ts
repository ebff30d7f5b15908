import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { kernelpad: fileURLToPath(new URL('src/experiment/index.ts', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.ts'],
    silent: 'passed-only',
    setupFiles: ['test/seed.ts'],
    testTimeout: 60_000 * Number(process.env.KERNELPAD_FUZZ ?? 1),
  },
});
