import { defineConfig } from 'vitest/config';
import { threadImports } from './scripts/thread-plugin.ts';
import { yamlImports } from './scripts/yaml-plugin.ts';
import { hasPostgres } from './src/testing/postgres.ts';

const shared = {
  setupFiles: ['src/core/testing/seed-properties.ts'],
  // Loading and warming up the server takes seconds, so a worker keeps it from one file to the next.
  isolate: false,
  restoreMocks: true,
  // With V8's small default, a worker that keeps so much spends a good part of its time collecting.
  execArgv: ['--max-semi-space-size=64'],
  // Only a guard against hangs. Making the mock's history alone can take a minute on a shared machine.
  testTimeout: 240_000,
  hookTimeout: 240_000,
  expect: { poll: { timeout: 20_000 } },
};
const project = (test: object): object => ({
  plugins: [yamlImports, threadImports],
  test: { ...shared, ...test },
});

export default defineConfig({
  test: {
    globalSetup: ['src/testing/postgres.ts', 'src/testing/once.ts'],
    // Many tests wait for a lease or a time-out, which leaves a core free.
    maxWorkers: 3,
    projects: [
      project({ name: 'main', include: ['src/**/*.test.{ts,tsx}'] }),
      // The whole API suite again, on the other store.
      ...(hasPostgres
        ? [
            project({
              name: 'postgres',
              include: ['src/{server,mock,runner}/**/*.test.ts'],
              env: { TEST_STORE: 'postgres' },
            }),
          ]
        : []),
    ],
  },
});
