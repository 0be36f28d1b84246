import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runCli } from '#cli/testing/run-cli.ts';
import { hashPacket } from '#core/writes/packet.ts';
import { releaseHash } from '#core/writes/states.ts';
import { MovableClock } from '#mock/clock.ts';
import { onPolicyDatabase } from './change/writes/testing/proposals.ts';
import { startWriteServer } from './change/writes/testing/write-server.ts';
import { proofSteps } from './oversight/proof/testing/proof-server.ts';
import { filesHolding } from './testing/store-bytes.ts';
import { databaseOf, scratchFolder, startTestServer } from './testing/test-server.ts';

/** Made by commit 82ea6b2 on a mock with no stories: each store, the mock's target, and every request with its answer. */
const fixture = (name) => gunzipSync(readFileSync(`src/server/testing/released/format-1/${name}.gz`));
const REQUESTS = JSON.parse(fixture('requests.json'));
const MADE_AT = {
  store: REQUESTS[0].answer.opened_at,
  people: '2026-12-29T10:56:00Z',
  addresses: '2026-12-31T10:20:00Z',
};
const ADD_NOTES = [
  'create table notes (id integer primary key, cover_id integer references covers on delete cascade)',
  'insert into notes values (1, 10061), (2, 10061)',
];

async function openReleasedData(store = 'store') {
  const dataDir = scratchFolder();
  mkdirSync(join(dataDir, 'targets'));
  writeFileSync(join(dataDir, 'targets/policies.db'), fixture('policies.sqlite'));
  const url = await databaseOf(dataDir);
  if (url) {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(fixture(`${store}.postgres.sql`).toString()).finally(() => client.end());
  } else writeFileSync(join(dataDir, 'countersign.db'), fixture(`${store}.sqlite`));

  // An hour after it was made, so that its gates have not expired.
  const shift = Date.now() - Date.parse(MADE_AT[store]) - 3_600_000;
  const clock = vi
    .spyOn(MovableClock.prototype, 'now')
    .mockImplementation(() => new Date(Date.now() - shift));
  onTestFinished(() => clock.mockRestore());
  return startWriteServer({ dataDir });
}

it('opens what format 1 stored, and runs and reverts its writes', async () => {
  const { as, cell, sql, decideGate, outcomeOf, propose } = await openReleasedData();
  const write = (id) => as('approver').read(`/writes/${id}`);
  const approve = async ({ id, gate_id }) => (await decideGate(gate_id), outcomeOf({ id }));
  const revert = async (id) =>
    approve(
      await as('engineer').run(`/writes/${id}/revert`, {
        row_version: (await write(id)).row_version,
        reason: 'Wrong.',
      }),
    );

  const stored = await Promise.all([1, 2, 3, 4, 5, 6].map((number) => write(`WR-${number}`)));
  expect(stored.map(({ state }) => state)).toEqual([
    'committed',
    'committed',
    'gated',
    'gated',
    'gated',
    'held',
  ]);
  expect(stored.map(({ packet }) => hashPacket(packet))).toEqual(
    stored.map(({ packet_hash }) => packet_hash),
  );
  expect((await as('approver').read('/inbox')).items.map(({ kind }) => kind).sort()).toEqual([
    'batch',
    'gate',
    'gate',
    'gate',
  ]);

  // A committed write, a revert that waits, a plain write, and one whose cascade was only counted.
  expect((await revert('WR-1')).state).toBe('committed');
  for (const waiting of stored.slice(2, 5))
    expect(await approve(waiting)).toMatchObject({ state: 'committed' });
  expect([1001, 1002, 1003].map((id) => cell('policies', 'premium', id))).toEqual([
    '380.00',
    '427.50',
    '1.00',
  ]);
  expect(sql('select * from notes')).toEqual([]);
  expect((await revert('WR-5')).packet.effect.stays).toMatchObject([{ table: 'covers', rows: 2 }]);
  expect((await write('WR-5')).reason).toMatch('Not all of it was taken back');
  expect(cell('covers', 'excess', 10061)).toBe('500.00');

  const { id, row_version } = await as('approver').read(`/batches/${stored[5].batch_id}`);
  await as('approver').run(`/batches/${id}/decide`, {
    row_version,
    release: ['WR-6'],
    artefact_hash: releaseHash([stored[5].packet_hash]),
  });
  expect((await outcomeOf(stored[5])).state).toBe('committed');
  expect((await propose('set-excess', { id: 10042, value: '5.00' })).state).toBe('held');

  const claim = await as('agent').run('/cases/CS-1/claims', { claimed_outcome: 'The premiums are right.' });
  expect((await as('agent').read(`/claims/${claim.id}?wait=30`)).state).toBe('verified');
  expect(await as('auditor').read('/control/ledger/verify')).toMatchObject({ ok: true });
  expect((await as('engineer').read('/search?q=corrected')).items).not.toEqual([]);
});

it("fills in what format 1 did not keep of people's work", async () => {
  const { as, act, records, services } = await openReleasedData('people');
  const { read } = as('lead');

  // Approved, rejected and still waiting.
  const exceptions = await Promise.all([1, 2, 3].map((number) => read(`/control/exceptions/EX-${number}`)));
  expect(exceptions.map(({ approvals }) => approvals.map(({ by }) => by.id))).toEqual([['approver'], [], []]);

  const tokens = services.store.db.selectFrom('credentials').select(['principal_id', 'issued_by']);
  expect(await tokens.where('id', 'in', ['TK-15', 'TK-16']).orderBy('id').execute()).toEqual([
    { principal_id: 'auditor', issued_by: 'admin' },
    { principal_id: 'engineer', issued_by: 'engineer' },
  ]);

  // HO-1 ended with its case, and comes back with it. HO-2 was withdrawn by its asker, and stays so.
  await act('CS-3', 'cancel', { reason: 'Duplicate' });
  for (const id of ['CS-1', 'CS-3']) await act(id, 'reopen', { reason: 'It was no duplicate' });
  expect([(await read('/handovers/HO-1')).state, (await read('/handovers/HO-2')).state]).toEqual([
    'accepted',
    'withdrawn',
  ]);

  // A message that nobody read, a request with a reply but no owner, and two accepted ones, of which one was reopened.
  const requests = services.store.db.selectFrom('requests').select('id');
  expect(await requests.where('unread_since', 'is not', null).execute()).toEqual([{ id: 'RQ-1' }]);
  const { items } = await as('engineer').read('/inbox');
  expect(items.flatMap(({ kind, id }) => (kind === 'request' ? id : [])).sort()).toEqual(['RQ-1', 'RQ-2']);
  const acceptance = (id) => as('customer').read(`/client/requests/${id}/acceptance`);
  expect([(await acceptance('RQ-3')).state, (await acceptance('RQ-4')).state]).toEqual([
    'withdrawn',
    'accepted',
  ]);

  expect(await read('/gates/GT-1')).toMatchObject({
    end_reason: 'Its case ended first.',
    risk_source: 'asker',
  });
  const { total } = await read('/metrics?from=2026-12-28&to=2026-12-30');
  const opened = (await records()).filter(({ kind }) => kind === 'case.opened');
  expect(total.counts).toMatchObject({ case_opened: opened.length, gate_expired: 1, gate_withdrawn: 1 });
});

it('encrypts the addresses that format 1 kept in plain, and still repeats the commands that set them', async () => {
  expect(String(fixture('addresses.sqlite'))).toContain('hunter2-first');
  const { as, services } = await openReleasedData('addresses');
  expect(await filesHolding('hunter2|127.0.0.1:19', services.options)).toEqual([]);

  const { items } = await as('admin').read('/control/connectors');
  expect(
    items.flatMap(({ settings, probe }) => (settings.address ? [[settings.address, probe.reason]] : [])),
  ).toEqual([
    ['http://127.0.0.1:1999/hunter2-billing', 'connect ECONNREFUSED [address]'],
    ['/srv/hunter2/stock.db', '[address]: Cannot open database because the directory does not exist'],
  ]);
  const settings = { title: 'Billing', kind: 'http', address: 'http://127.0.0.1:1999/hunter2-first' };
  const again = await as('admin').post(
    '/control/connectors',
    { id: 'billing', settings },
    { key: 'add-billing' },
  );
  expect([again.headers.get('Idempotent-Replayed'), again.body.settings]).toEqual(['true', settings]);

  // A failure quotes what it could not reach.
  const { probe } = await as('admin').run('/control/connectors/stock/probe');
  expect(probe.reason).toMatch(/^\[address\]: /);
  expect(await filesHolding('hunter2', services.options)).toEqual([]);
});

/** Every field that an answer had, with its kind of value. */
function fieldsOf(value, path = '') {
  if (value === null) return [];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, inner]) =>
    fieldsOf(inner, `${path}/${Array.isArray(value) ? '*' : name}`),
  );
}

it("answers format 1's requests with every field that they were given then", async () => {
  const server = await startTestServer();
  for (const statement of ADD_NOTES) onPolicyDatabase(server.dataDir, statement);
  // The cascade into this table now has to be within the connector's reach.
  const [, { id, row_version, settings }] = (await server.as('admin').read('/control/connectors')).items;
  await server.as('admin').run(`/control/connectors/${id}`, {
    row_version,
    settings: { ...settings, tables: [...settings.tables, 'notes'] },
  });
  let latest;
  for (const { as, method, path, body, status, answer } of REQUESTS) {
    // A hash and a version are this run's own, and a program takes them from what it has just read.
    const sent = { ...body };
    for (const seen of ['artefact_hash', 'row_version']) if (seen in sent) sent[seen] = latest[seen];
    const got = await (method === 'GET' ? server.as(as).get(path) : server.as(as).post(path, sent));
    expect([path, got.status], got.body.detail).toEqual([path, status]);
    expect(
      fieldsOf(answer).filter((field) => !fieldsOf(got.body).includes(field)),
      path,
    ).toEqual([]);
    latest = got.body;
  }
});

it('gives the ledger of format 1 its tree with every hash unchanged, and proves its cases as far as they go', async () => {
  const server = await openReleasedData();
  const { as, services, decideGate, outcomeOf } = server;
  const released = JSON.parse(fixture('ledger.json'));
  await services.jobs.settle();
  const exported = await as('auditor').read('/control/ledger/export');
  const { export: oldExport, checkpoint, public_key } = released[services.store.dialect];
  expect(exported.slice(0, oldExport.length)).toBe(oldExport);
  expect((await as('auditor').read('/control/ledger/tree')).built).toBeGreaterThan(checkpoint.seq_no - 16);
  for (const ledger of [oldExport, exported]) {
    const files = { ledger, checkpoint: JSON.stringify(checkpoint), key: public_key };
    expect(
      runCli(['ledger', 'verify', 'ledger', '--checkpoint', 'checkpoint', '--public-key', 'key'], { files })
        .status,
    ).toBe(0);
  }

  const waiting = await as('approver').read('/writes/WR-3');
  await decideGate(waiting.gate_id);
  await outcomeOf(waiting);
  expect(await as('auditor').read('/control/ledger/verify?contents=true')).toMatchObject({
    ok: true,
    reason: null,
  });
  const report = await proofSteps(server).reportOn(waiting.case_id);
  expect(report.proven).toEqual(
    expect.arrayContaining(['WR-1', 'WR-3'].map((id) => expect.stringContaining(`${id} changed exactly`))),
  );
  expect(report.not_proven).toContainEqual(expect.stringContaining('of the first format'));
});
