import { defineConfig } from 'vite';
import { threadImports } from '../scripts/thread-plugin.ts';
import { yamlImports } from '../scripts/yaml-plugin.ts';

export default defineConfig({
  plugins: [yamlImports, threadImports],
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: 'bench/main.js',
    target: 'node20',
    outDir: '.countersign/bench/build',
    rolldownOptions: { output: { chunkFileNames: '[name].js' } },
  },
});
