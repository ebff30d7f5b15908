import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'app/offline',
  filename: 'service-worker.ts',
  injectRegister: false,
  manifest: {
    name: 'Kernelpad',
    short_name: 'Kernelpad',
    theme_color: '#ffffff',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  injectManifest: {
    rollupFormat: 'iife',
    globPatterns: ['**/*'],
    // These are the command line's. The page has its own copies of the sandbox's scripts, in assets/sandbox.
    globIgnores: ['headless.html', 'sandbox/*', 'icon.svg', 'manifest.webmanifest'],
    maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
  },
});

export default defineConfig({
  base: './',
  plugins: [react(), offline],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    // The sandbox's bundles and the headless page are built into the same folder.
    emptyOutDir: false,
    reportCompressedSize: false,
    // Monaco is one large chunk, loaded after the shell.
    chunkSizeWarningLimit: 8000,
    rolldownOptions: {
      input: ['index.html', 'selftest.html'],
      output: {
        assetFileNames: ({ originalFileNames: [path] }) =>
          `assets/${path?.includes('app/sandbox/') ? 'sandbox/' : ''}[name]-[hash][extname]`,
      },
    },
  },
});
