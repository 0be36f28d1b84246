import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HubConnectionBuilder, LogLevel } from '@microsoft/signalr';
import { onTestFinished } from 'vitest';
import { createMockServer } from '#mock/mock-server.ts';
import { dropDatabase, FEW_CONNECTIONS, freshDatabaseUrl } from '#testing/postgres.ts';
import { apiClient, shortcuts } from './api-client.ts';
import { expectConformingResponse, expectConformingStore } from './conformance.ts';
import { copyHistory, copyOrganisation } from './history.ts';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const databases = new Map();

function keepForTest(dataDir, url) {
  databases.set(dataDir, url);
  if (url) onTestFinished(() => dropDatabase(url));
}

/** In the suite's PostgreSQL run, each data folder has a database of its own. */
export async function databaseOf(dataDir) {
  if (process.env.TEST_STORE !== 'postgres') return undefined;
  if (!databases.has(dataDir)) keepForTest(dataDir, await freshDatabaseUrl());
  return databases.get(dataDir);
}

/** A data folder that holds the mock's organisation and no story. */
export async function organisationFolder() {
  const dataDir = scratchFolder();
  keepForTest(dataDir, await copyOrganisation(dataDir, process.env.TEST_STORE));
  return dataDir;
}

/** The real SignalR client, joined to some groups, with the events that it has heard. */
export async function listenToHub(url, token, groups, options = {}) {
  const connection = new HubConnectionBuilder()
    .withUrl(`${url}/hub`, { accessTokenFactory: () => token, ...options })
    .configureLogging(LogLevel.None)
    .build();
  const events = [];
  connection.on('Event', (event) => void events.push(event));
  await connection.start();
  onTestFinished(() => connection.stop());
  for (const group of groups) await connection.invoke('Join', group);
  return { connection, events };
}

/**
 * A server of its own for one test, on loopback, with the mock's people and the stories named. Every response
 * is held to openapi.yaml and, at the end, all that it stored to the contracts.
 */
export async function startTestServer({ stories = [], env = {}, dataDir, ...options } = {}) {
  const plays = (name) => stories === 'all' || stories.includes(name);
  const startsBare = !dataDir && stories.length === 0 && !options.plays && !options.databaseUrl;
  dataDir ??= startsBare ? await organisationFolder() : scratchFolder();
  const databaseUrl = await databaseOf(dataDir);
  if (stories === 'all') await copyHistory({ dataDir, databaseUrl });
  const server = await createMockServer({
    dataDir,
    databaseUrl,
    basePath: '',
    env: { ...FEW_CONNECTIONS, ...env },
    plays,
    ...options,
  });
  const url = await server.listen({ host: '127.0.0.1', port: 0 });
  const { services } = server;

  async function stop({ check = true } = {}) {
    if (services.closing.aborted) return;
    try {
      if (check) await expectConformingStore(services.store.db);
    } finally {
      await server.close();
    }
  }
  onTestFinished(() => stop());

  const withToken = (token) => apiClient(url, token, expectConformingResponse);
  const as = (persona) => withToken(`demo-${persona}`);
  const listen = (persona, ...groups) => listenToHub(url, `demo-${persona}`, groups);
  return { url, dataDir, services, as, withToken, listen, stop, ...shortcuts(as) };
}
