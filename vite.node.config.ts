import { defineConfig } from 'vite';
import { threadImports } from './scripts/thread-plugin.ts';
import { yamlImports } from './scripts/yaml-plugin.ts';

/** Builds what runs on Node: the `countersign` bin and the package's exports. */
export default defineConfig({
  plugins: [yamlImports, threadImports],
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        sdk: 'src/sdk/index.ts',
        connectors: 'src/connectors/index.ts',
        'sdk-ai': 'src/sdk/adapters/ai.ts',
        'sdk-langgraph': 'src/sdk/adapters/langgraph.ts',
        'sdk-openai-agents': 'src/sdk/adapters/openai-agents.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: (chunk) => (chunk.isEntry && chunk.name === 'cli' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
