import optimizeLocales from '@react-aria/optimize-locales-plugin';
import tailwindcss from '@tailwindcss/vite';
import { tanstackRouter } from '@tanstack/router-plugin/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { gzipAssets } from './scripts/gzip-plugin.ts';
import { preloads } from './scripts/preload-plugin.ts';
import { threadImports } from './scripts/thread-plugin.ts';
import { yamlImports } from './scripts/yaml-plugin.ts';
import type * as Mock from './src/mock/mock-server.ts';

const MOCK_PORT = Number(process.env.MOCK_PORT ?? 4401);
const mockAddress = { target: `http://127.0.0.1:${MOCK_PORT}`, ws: true };

// Left alone, each shared icon and helper is a file, and a request costs more than its few hundred bytes.
// Customers load these too, so the heavy parts of the kit and the staff's hash check stay out.
const SHARED_CHUNK = {
  name: 'shared',
  minShareCount: 2,
  test: /lucide-react|looks\.ts|case-rules|handles\.ts|use-case-request|answer-form|console[\\/](api|ui[\\/](?!dialog\.|menu-popover|shown-once|markdown|diff|editor|hash|change-table|merge))/,
};

const mockServer: Plugin = {
  name: 'mock-server',
  async configureServer(vite) {
    const { createMockServer } = (await vite.ssrLoadModule('/src/mock/mock-server.ts')) as typeof Mock;
    const server = await createMockServer({ dataDir: '.countersign/dev', basePath: '', env: process.env });
    // On a restart, Vite closes the old server between configuring the new one and listening.
    vite.httpServer?.once('listening', () => void server.listen({ host: '127.0.0.1', port: MOCK_PORT }));
    vite.httpServer?.once('close', () => void server.close());
  },
};

export default defineConfig({
  base: './',
  plugins: [
    tanstackRouter({ target: 'react' }),
    react(),
    tailwindcss(),
    { ...optimizeLocales.vite({ locales: ['en-US'] }), enforce: 'pre' } as Plugin,
    yamlImports,
    threadImports,
    mockServer,
    preloads,
    gzipAssets,
  ],
  server: {
    host: '127.0.0.1',
    proxy: { '/api/v1': mockAddress, '/hub': mockAddress, '^/.*[?&]as=': mockAddress },
    watch: { ignored: ['**/.countersign/**'] },
  },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    reportCompressedSize: false,
    // The editor is that large, and loads only where someone edits.
    chunkSizeWarningLimit: 5000,
    // The content security policy takes fonts from files only.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'entry', tags: ['$initial'] }, SHARED_CHUNK] } },
    },
  },
});
