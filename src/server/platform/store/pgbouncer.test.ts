import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { hasPgBouncer, startPgBouncer } from '#testing/pgbouncer.ts';
import { freshDatabaseUrl } from '#testing/postgres.ts';

async function behind(options) {
  const pooler = await startPgBouncer(await freshDatabaseUrl(), options);
  onTestFinished(() => pooler.close());
  return { databaseUrl: pooler.url, dataDir: scratchFolder() };
}

describe.skipIf(!hasPgBouncer || process.env.TEST_STORE !== 'postgres')('behind PgBouncer', () => {
  it('starts two servers at once on an empty store, keeps one chain, and erases', async () => {
    const place = await behind();
    const servers = await Promise.all([startTestServer(place), startTestServer(place)]);
    const cases = await Promise.all(Array.from({ length: 20 }, (_, index) => servers[index % 2].openCase()));
    const [{ as, act, services }] = servers;
    await act(cases[0].id, 'close');
    const { id } = await as('admin').run('/control/erasures', { reason: 'Asked', cases: [cases[0].id] });
    await as('approver').run(`/control/erasures/${id}/decide`, { decision: 'approve', row_version: 1 });
    await services.jobs.settle();
    expect(await as('admin').read(`/control/erasures/${id}`)).toMatchObject({
      state: 'done',
      erased_cases: 1,
    });
    expect((await as('auditor').read('/control/ledger/verify?contents=true')).ok).toBe(true);
  });

  it('says at start what it needs of a pooler that allows no transaction', async () => {
    await expect(startTestServer(await behind({ mode: 'statement' }))).rejects.toThrow(
      'set pool_mode to transaction or session',
    );
  });
});
