import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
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

const TEMPORAL_PORTS = { port: 17233, 'http-port': 17243, 'ui-port': 18233 };
const WORKFLOWS = 'namespaces/default/workflows';

async function tellTemporal(path, body = {}) {
  const response = await fetch(
    `http://127.0.0.1:${TEMPORAL_PORTS['http-port']}/api/v1/${WORKFLOWS}/${path}`,
    {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ requestId: randomUUID(), ...body }),
    },
  );
  if (!response.ok) throw new Error(`Temporal refused ${path}: ${await response.text()}`);
  return response.json();
}

async function startWorkflow(id) {
  for (let tries = 0; ; tries++) {
    try {
      return await tellTemporal(id, { workflowType: { name: 'Case' }, taskQueue: { name: 'none' } });
    } catch (error) {
      // The server may still be starting.
      if (tries === 60) throw error;
      await setTimeout(500);
    }
  }
}

async function historyPage(events) {
  const id = `bench-${events}`;
  const { runId } = await startWorkflow(id);
  // Starting leaves two events.
  const signals = events - 2;
  for (let number = 1; number <= signals; number++) await tellTemporal(`${id}/signal/card-${number}`);
  return {
    url: `http://127.0.0.1:${TEMPORAL_PORTS['ui-port']}/${WORKFLOWS}/${id}/${runId}/history`,
    newest: `card-${signals}`,
  };
}

/** Temporal's web UI on histories of 50 and 2,000 events, or undefined if `temporal` is not on PATH. */
export async function serveTemporal() {
  if (spawnSync('temporal', ['--version']).status !== 0) return undefined;
  const ports = Object.entries(TEMPORAL_PORTS).flatMap(([name, port]) => [`--${name}`, port]);
  const server = spawn('temporal', ['server', 'start-dev', '--ip', '127.0.0.1', ...ports], {
    env: { ...process.env, TEMPORAL_VERSION_CHECK_DISABLED: '1' },
    stdio: 'ignore',
  });
  const exit = once(server, 'exit');
  const close = () => (server.kill(), exit);
  try {
    return { short: await historyPage(50), long: await historyPage(2000), close };
  } catch (error) {
    await close();
    throw error;
  }
}
