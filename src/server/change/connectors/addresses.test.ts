import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runCli } from '#cli/testing/run-cli.ts';
import { openShop } from '#connectors/testing/shop.ts';
import { filesHolding } from '#server/testing/store-bytes.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { hasPostgres } from '#testing/postgres.ts';

it.skipIf(!hasPostgres)(
  'keeps a pasted address from the API and the store, and says so when its key is lost',
  async () => {
    const shop = await openShop();
    onTestFinished(() => shop.close());
    const address = shop.url.replace('@', ':hunter2-tiger@');
    const first = await startTestServer();
    const settings = { title: 'Shop', kind: 'postgres', tables: ['customers', 'salaries'] };
    const added = await first
      .as('admin')
      .run('/control/connectors', { id: 'shop', settings: { ...settings, address: ` ${address}\n` } });
    await first.as('admin').run('/control/connectors', {
      id: 'files',
      settings: { title: 'Files', kind: 'http', address: 'http://127.0.0.1:9/hunter2-path' },
    });
    expect(added.settings).toEqual(settings);
    expect(await filesHolding(`hunter2|${shop.role}`, first.services.options)).toEqual([]);

    const { items } = await first.as('admin').run('/control/connector-preview', { id: 'shop', settings });
    const { grants } = items.find(({ name }) => name === 'salaries');
    expect(grants).toEqual([`GRANT SELECT, INSERT, UPDATE, DELETE ON public.salaries TO ${shop.role};`]);
    await shop.sql(grants.join(''));
    await first
      .as('admin')
      .run('/control/connectors/shop', { row_version: 1, settings: { ...settings, title: 'Renamed' } });
    const probe = async ({ as }) => (await as('admin').run('/control/connectors/shop/probe')).probe;
    expect(await probe(first)).toEqual({ status: 'direct', at: expect.any(String) });
    await first.stop();

    if (!first.services.options.databaseUrl) {
      const [backup, dataDir] = [scratchFolder(), scratchFolder()];
      expect([
        runCli(['backup', '--data', first.dataDir, backup]).status,
        runCli(['restore', '--data', dataDir, backup]).status,
      ]).toEqual([0, 0]);
      expect((await probe(await startTestServer({ dataDir }))).status).toBe('direct');
    }

    rmSync(join(first.dataDir, 'signing-key.pem'));
    const thief = await startTestServer({ dataDir: first.dataDir });
    expect(await probe(thief)).toMatchObject({
      status: 'unreachable',
      reason: expect.stringContaining('Put back signing-key.pem from a backup'),
    });
    const { row_version } = await thief
      .as('admin')
      .read('/control/connectors')
      .then(({ items }) => items.find(({ id }) => id === 'shop'));
    await thief
      .as('admin')
      .run('/control/connectors/shop', { row_version, settings: { ...settings, address } });
    expect((await probe(thief)).status).toBe('direct');
  },
);
