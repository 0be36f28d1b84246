import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fastifyStatic from '@fastify/static';
import react from '@vitejs/plugin-react';
import Fastify from 'fastify';
import { build } from 'vite';
import { gzipAssets } from '../scripts/gzip-plugin.ts';
import { HOME } from './measure.js';

export async function serveEmptyPage() {
  const outDir = resolve(join(HOME, 'empty-page'));
  await build({
    configFile: false,
    root: 'bench/empty-page',
    logLevel: 'error',
    plugins: [react(), gzipAssets],
    build: { outDir, emptyOutDir: true },
  });
  const app = Fastify().register(fastifyStatic, { root: outDir, preCompressed: true });
  return {
    url: await app.listen({ host: '127.0.0.1', port: 0 }),
    newest: 'Nothing here',
    close: () => app.close(),
  };
}

const TEMPORAL = { address: '127.0.0.1:17233', ui: 18233 };

/** Temporal's web UI on a history of 50 events, or undefined if `temporal` is not on PATH. */
export async function serveTemporal() {
  if (spawnSync('temporal', ['--version']).status !== 0) return undefined;
  const env = { ...process.env, TEMPORAL_VERSION_CHECK_DISABLED: '1' };
  const server = spawn(
    'temporal',
    [
      'server',
      'start-dev',
      '--ip',
      '127.0.0.1',
      '--port',
      TEMPORAL.address.split(':')[1],
      '--ui-port',
      TEMPORAL.ui,
    ],
    { env, stdio: 'ignore' },
  );
  const workflow = (...args) => [
    'workflow',
    ...args,
    '--workflow-id',
    'bench',
    '--address',
    TEMPORAL.address,
  ];
  for (
    let tries = 0;
    spawnSync('temporal', workflow('start', '--type', 'Case', '--task-queue', 'none')).status !== 0;
    tries++
  ) {
    if (tries === 60 || server.exitCode !== null) throw new Error('Temporal did not start.');
    await setTimeout(500);
  }
  // Starting leaves two events.
  for (let number = 1; number <= 48; number++)
    execFileSync('temporal', workflow('signal', '--name', `card-${number}`), { stdio: 'ignore' });
  const { runId } = JSON.parse(execFileSync('temporal', workflow('describe', '--output', 'json')))
    .workflowExecutionInfo.execution;
  return {
    url: `http://127.0.0.1:${TEMPORAL.ui}/namespaces/default/workflows/bench/${runId}/history`,
    newest: 'card-48',
    close: () => (server.kill(), once(server, 'exit')),
  };
}
