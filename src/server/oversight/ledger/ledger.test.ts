import { generateKeyPairSync, verify } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { checkpointMessage } from '#core/ledger/chain.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { rewritten, UNLOCK_LEDGER } from './testing/tamper.ts';

const isSigned = (checkpoint, key) =>
  verify(null, Buffer.from(checkpointMessage(checkpoint)), key, Buffer.from(checkpoint.signature, 'base64'));

it('signs the head with a private key that outlasts a restart', async () => {
  const first = await startTestServer();
  const checkpoint = await first.as('auditor').read('/control/ledger/checkpoint');
  const { seq_no, record_hash } = (await first.records()).at(-1);
  expect(checkpoint).toMatchObject({ seq_no, record_hash });
  expect(statSync(join(first.dataDir, 'signing-key.pem')).mode & 0o777).toBe(0o600);
  await first.stop();

  const { as } = await startTestServer({ dataDir: first.dataDir });
  const { pem } = await as('auditor').read('/control/ledger/public-key');
  expect(isSigned(checkpoint, pem)).toBe(true);
  expect(isSigned({ ...checkpoint, seq_no: seq_no - 1 }, pem)).toBe(false);
});

it('signs with the key that the environment names, as an editor may have saved it', async () => {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const file = join(scratchFolder(), 'own.pem');
  writeFileSync(
    file,
    `\uFEFF${privateKey.export({ type: 'pkcs8', format: 'pem' }).replaceAll('\n', '\r\n')}`,
  );
  const { as } = await startTestServer({ env: { COUNTERSIGN_SIGNING_KEY_FILE: file } });
  expect(isSigned(await as('auditor').read('/control/ledger/checkpoint'), publicKey)).toBe(true);
});

it('finds each kind of tampering at its position', async () => {
  const { as, services, stop } = await startTestServer();
  const { store } = services;
  await services.jobs.settle();
  const check = (query = '') => as('auditor').read(`/control/ledger/verify${query}`);
  const set = (seq_no, columns) =>
    store.write((db) => db.updateTable('ledger').set(columns).where('seq_no', '=', seq_no).execute());
  const rows = await store.db.selectFrom('ledger').selectAll().orderBy('seq_no').execute();
  const last = rows.at(-1);
  const against = `?seq_no=${last.seq_no}&record_hash=${last.record_hash}`;
  expect(await check(against)).toEqual({
    ok: true,
    records: rows.length,
    head: last.record_hash,
    broken_at: null,
    reason: null,
  });
  expect((await as('auditor').get('/control/ledger/verify?seq_no=1')).body.code).toBe('half_a_checkpoint');

  for (const statement of UNLOCK_LEDGER[store.dialect])
    await store.write((db) => sql.raw(statement).execute(db));
  const edits = [
    { line: rows[6].line.replace('"system"', '"admin"') },
    { line: '' },
    { actor_id: 'admin' },
    { kind: 'gate.decided' },
    { case_id: 'CS-1' },
    { at: '2020-01-01T00:00:00.000Z' },
    { record_hash: 'f'.repeat(64) },
    { line: 'not JSON' },
  ];
  for (const edit of edits) {
    await set(7, { ...rows[6], ...edit });
    expect(await check(), JSON.stringify(edit)).toMatchObject({ ok: false, records: 6, broken_at: 7 });
  }
  expect(await as('auditor').read('/control/audit/7')).toMatchObject({ record: null, line: 'not JSON' });

  for (const row of rewritten(
    rows.map(({ line }) => line),
    7,
  ))
    await set(row.seq_no, row);
  expect((await check()).reason).toMatch(/not the ones from which the tree was built/);
  await store.write((db) => db.deleteFrom('ledger_tree').execute());
  expect((await check()).ok).toBe(true);
  expect(await check(against)).toMatchObject({ ok: false, broken_at: last.seq_no });

  await store.write((db) => db.deleteFrom('ledger').where('seq_no', '>', 5).execute());
  expect((await check()).ok).toBe(true);
  expect(await check(against)).toMatchObject({ ok: false, broken_at: 6 });
  await stop({ check: false });
});
