import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, onTestFinished } from 'vitest';
import { apiClient } from '#server/testing/api-client.ts';
import { PAUSABLE, pauserOf } from '#server/testing/pauses.ts';
import { databaseOf } from '#server/testing/test-server.ts';
import { onceIn } from '#testing/once.ts';
import { FEW_CONNECTIONS } from '#testing/postgres.ts';
import { threadImports } from '../../../../../scripts/thread-plugin.ts';
import { yamlImports } from '../../../../../scripts/yaml-plugin.ts';

// Under node_modules, so that the bundle finds its dependencies.
const outDir = 'node_modules/.cache/crashing-server';

/** Builds the server once a run. Gives a way to start it, with no stories, as a process of its own. */
export function serverProcesses() {
  beforeAll(async () => {
    const ssr = 'src/server/change/writes/testing/crashing-server.ts';
    await onceIn(join(process.env.TEST_HISTORY_FOLDER, 'crashing-server'), () =>
      build({
        configFile: false,
        publicDir: false,
        logLevel: 'error',
        plugins: [yamlImports, threadImports],
        build: { ssr, outDir },
      }),
    );
  });

  return async (dataDir, env) => {
    const store = await databaseOf(dataDir);
    const child = fork(`${outDir}/crashing-server.js`, [dataDir, ...(store ? [store] : [])], {
      env: { ...FEW_CONNECTIONS, ...env, ...PAUSABLE },
      execArgv: [],
      stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const exited = once(child, 'exit');
    const [url] = await once(child, 'message');
    return {
      ...pauserOf(child),
      url,
      child,
      exited,
      as: (persona) => apiClient(url, `demo-${persona}`),
      async crashAt(step) {
        child.send(step);
        await once(child, 'message');
      },
    };
  };
}
