import { defineConfig } from 'vitest/config';
import { yamlImports } from './scripts/yaml-plugin.ts';

export default defineConfig({
  plugins: [yamlImports],
  test: {
    include: ['src/**/*.test.{ts,tsx}'],
    globalSetup: ['src/testing/postgres.ts'],
    setupFiles: ['src/core/testing/seed-properties.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
