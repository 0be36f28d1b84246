import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { spawnServer } from '#cli/testing/serve-process.ts';

/** Makes the mock's history once. Each test then starts a server of its own on a copy. */
export default async function makeHistory() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-history-'));
  await (await spawnServer(['--demo', '--port', '0', '--data', folder])).kill('SIGTERM');
  process.env.MOCK_HISTORY = folder;
  return () => rmSync(folder, { recursive: true });
}
