import { expect, it } from 'vitest';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { startMaskedServer } from '#server/change/masking/testing/masked-server.ts';
import { PLANTED } from '#server/change/masking/testing/staff-schema.ts';
import { DATABASES } from '#connectors/testing/databases.ts';
import { diceFor } from '#simulation/testing/dice.ts';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { UNLOCK_LEDGER } from '../ledger/testing/tamper.ts';
import { proofSteps, startSigningServer, verifyText } from './testing/proof-server.ts';

/** A case with a signed gate, a released batch, a read, a paper and a verified claim. */
async function workedCase() {
  const server = await startSigningServer();
  const { as, caseId, gated, approve, passkey, outcomeOf, putRule, approveShape, propose, services } = server;
  await as('agent').run(`/cases/${caseId}/reads`, { connector: 'policy-db', sql: 'SELECT 1' });
  await as('agent').run(`/cases/${caseId}/papers`, { title: 'Notes', markdown: 'It is ten times too much.' });
  const { write, gate } = await gated();
  await approve(gate, await passkey.sign(gate));
  await outcomeOf(write);
  await putRule('hold');
  const { shape } = await approveShape(settingShape('covers', 'excess'));
  const held = await propose(shape.name, { id: 10011, value: '101.00' });
  const { row_version, artefact_hash } = await as('approver').read(`/inbox/${held.batch_id}`);
  await as('approver').run(`/inbox/${held.batch_id}/decide`, {
    decision: 'approve',
    row_version,
    artefact_hash,
  });
  await outcomeOf(held);
  await as('agent').run(`/cases/${caseId}/claims`, { claimed_outcome: 'Both are right now.' });
  await services.jobs.settle();
  return server;
}

it('follows each write from its approval to the read-back of its rows', async () => {
  const { reportOn, caseId } = await workedCase();
  const report = await reportOn(caseId);
  expect(report).toMatchObject({ ok: true, verdict: 'verified', title: 'Premium is wrong' });
  expect(report.proven).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^WR-1 changed exactly the 1 row that .* approved/),
      expect.stringMatching(/^WR-2 changed exactly the 1 row that .* released/),
      'The server read back the very rows that WR-1 left, and found them so.',
      'The server read back the very rows that WR-2 left, and found them so.',
    ]),
  );
  expect(report.story.flatMap(({ details = [] }) => details)).toContain(
    'policies (id 1040): premium from 4125.00 to 412.50',
  );
  expect(report.gaps).toContainEqual(expect.stringContaining('the paper of PP-1'));
});

it('refuses a bundle in which any part was changed, dropped, doubled or swapped, and names the part', async () => {
  const { bundleOf, key, caseId } = await workedCase();
  const [bundle, verifierKey] = [await bundleOf(caseId), await key()];
  const dice = diceFor(1229, 'proof');
  function changed(value) {
    if (typeof value === 'number') return value + 1;
    const at = dice.pick([...value.matchAll(/[0-9a-zA-Z]/g)]).index;
    return `${value.slice(0, at)}${value[at] === 'a' ? 'b' : 'a'}${value.slice(at + 1)}`;
  }
  /** Each way of spoiling one part of a value, with the path to that part. */
  function* spoilt(value, path) {
    if (typeof value !== 'object') return yield ['changed', path, changed(value)];
    const keys = Object.keys(value);
    for (const [index, name] of keys.entries()) {
      const put = (entries) =>
        Array.isArray(value) ? Object.assign([...value], entries) : { ...value, ...entries };
      const [here, next] = [[...path, name], keys[index + 1]];
      for (const [how, where, inner] of spoilt(value[name], here)) yield [how, where, put({ [name]: inner })];
      if (next && value[next] !== value[name])
        yield ['swapped', here, put({ [name]: value[next], [next]: value[name] })];
      if (Array.isArray(value)) yield ['doubled', here, value.toSpliced(index, 0, value[index])];
      yield ['dropped', here, Array.isArray(value) ? value.toSpliced(index, 1) : put({ [name]: undefined })];
    }
  }
  const refusalOf = (text) =>
    verifyText(text, verifierKey).then(
      ({ fault }) => fault && `${fault.part} ${fault.reason}`,
      (error) => error.message,
    );
  expect(await refusalOf(JSON.stringify(bundle))).toBeNull();

  const missed = [];
  let tried = 0;
  for (const [how, path, forged] of spoilt(bundle, [])) {
    const refusal = await refusalOf(JSON.stringify(forged));
    const names = path.length === 1 && how === 'swapped' ? Object.keys(bundle) : [path[0]];
    if (!names.some((name) => refusal?.includes(name))) missed.push([how, path.join('/'), refusal]);
    tried += 1;
  }
  for (const name of Object.keys(bundle)) {
    const refusal = await refusalOf(
      `{"${name}":${JSON.stringify(bundle[name])},${JSON.stringify(bundle).slice(1)}`,
    );
    if (!refusal?.includes(`/${name}`)) missed.push(['doubled', name, refusal]);
  }
  expect([missed, tried > 500]).toEqual([[], true]);
});

it('refuses a bundle under another key, and one that the server itself made with a record left out', async () => {
  const { bundleOf, reportOn, caseId, inStore, records } = await workedCase();
  const otherKey = await proofSteps(await startTestServer({ dataDir: scratchFolder() })).key();
  expect((await verifyText(JSON.stringify(await bundleOf(caseId)), otherKey)).fault.part).toBe('/checkpoint');

  const { seq_no } = (await records()).find(({ kind }) => kind === 'paper.stored');
  await inStore(
    ...UNLOCK_LEDGER[process.env.TEST_STORE ?? 'sqlite'],
    `update ledger set case_id = null where seq_no = ${seq_no}`,
  );
  expect((await reportOn(caseId)).fault.reason).toBe(
    `A record of ${caseId} before record ${seq_no + 1} has been left out.`,
  );
});

it.each([
  [
    'a card',
    `update cards set content = replace(content, 'Both are', 'None is') where kind = 'claim'`,
    /card of record/,
  ],
  ['a card’s author', `update cards set author_id = 'admin' where kind = 'decision'`, /card of record/],
  [
    'a gate’s packet',
    `update contents set json = replace(json, '"risk":"', '"risk":"not ') where json like '%"write_id":%'`,
    /packet of GT-1/,
  ],
  [
    'a write’s packet',
    `update write_contents set packet = (select replace(json, '412.50', '1.00') from contents where write_contents.packet like '%' || hash || '%')`,
    /packet of WR-1/,
  ],
  [
    'the rows that ran',
    `update write_contents set effect = (select replace(json, '412.50', '1.00') from contents where write_contents.effect like '%' || hash || '%')`,
    /effect of WR-1/,
  ],
  [
    'the rows that a write and its gate share',
    `update contents set json = replace(json, '412.50', '1.00')`,
    /(packet|effect) of (WR|GT)-1/,
  ],
  ['evidence', `update evidence set exhibit = 'not JSON'`, /evidence of EV-1/],
  ['a claim', `update claims set statement = replace(statement, 'Both', 'All')`, /statement of CL-1/],
  [
    'a verdict',
    `update claims set findings = replace(findings, '"verified"', '"refuted"')`,
    /findings of CL-1/,
  ],
])('finds %s that was edited in the store, in Control and in the proof', async (_, edit, what) => {
  const { as, inStore, reportOn, caseId, stop } = await workedCase();
  const before = await as('auditor').read('/control/ledger/verify?contents=true');
  expect(before).toMatchObject({ ok: true, contents: { faulty: 0 } });
  await inStore(edit);
  expect((await as('auditor').read('/control/ledger/verify')).ok).toBe(true);
  expect(await as('auditor').read('/control/ledger/verify?contents=true')).toMatchObject({
    ok: false,
    reason: expect.stringMatching(what),
  });
  expect((await reportOn(caseId)).fault.reason).toMatch(what);
  await stop({ check: false });
});

it('finds an edited decision, verdict and paper, which no content of a proof holds', async () => {
  const { as, inStore, services } = await workedCase();
  await inStore(
    `update gate_decisions set reason = 'Forced' where gate_id = 'GT-1'`,
    `update claims set state = 'unverified'`,
  );
  await services.store.write((db) =>
    db
      .updateTable('paper_contents')
      .set({ content: Buffer.from('Other') })
      .execute(),
  );
  const { contents } = await as('auditor').read('/control/ledger/verify?contents=true');
  expect(contents.faults.map(({ reason }) => reason.split(' was ')[0])).toEqual([
    'The paper PP-1',
    'The decision of approver on GT-1',
    'The verdict on CL-1',
  ]);
});

it('proves every case of the mock’s history, with the verdict that the server gives, and finds all its contents whole', async () => {
  const server = await startTestServer({ stories: 'all' });
  const { as } = server;
  const { items } = await as('auditor').read('/cases?limit=200');
  const wrong = [];
  for (const { id } of items) {
    const [{ claim }, report] = [
      await as('auditor').read(`/cases/${id}/verdict`),
      await proofSteps(server).reportOn(id),
    ];
    if (!report.ok || (claim && claim.state !== 'checking' && claim.state !== report.verdict))
      wrong.push([id, report.fault, report.verdict]);
  }
  expect([wrong, items.length > 20]).toEqual([[], true]);
  expect((await as('auditor').read('/control/ledger/verify?contents=true')).contents.faults).toEqual([]);
});

it('holds rows that are stored in pages, and names masked values as a gap without giving them away', async () => {
  const server = await startMaskedServer(DATABASES.find(({ name }) => name === 'SQLite').open);
  const { target, write, run, putRule, caseId } = server;
  await putRule('gate');
  await target.exec(
    `WITH RECURSIVE n (id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM n WHERE id < 600) INSERT INTO suppliers SELECT id, 'a' FROM n`,
  );
  await run(await write("UPDATE suppliers SET email = 'b'"));
  await run(await write('UPDATE staff SET salary = NULL'));
  const { bundleOf, reportOn } = proofSteps(server);
  expect(JSON.stringify(await bundleOf(caseId))).not.toMatch(PLANTED);
  const report = await reportOn(caseId);
  expect(report.proven).toContainEqual(expect.stringMatching(/^WR-1 changed exactly the 599 rows/));
  expect(report.not_proven).toContainEqual(expect.stringMatching(/^That WR-2 changed exactly .* masked/));
  expect(report.gaps).toContainEqual(expect.stringMatching(/^Masked/));
});

it('gives a customer the proof of their own decision, with nothing internal in it', async () => {
  const server = await startTestServer();
  const { as, say } = server;
  const request = await requestSteps(server);
  await request.take();
  await request.assign();
  await say(request.caseId, 'The customer is wrong again');
  await request.ask('We corrected it.');
  expect((await as('customer').get(`${request.path}/proof`)).body.code).toBe('not_decided');
  await request.judge('accept');

  const text = JSON.stringify(await as('customer').read(`${request.path}/proof`));
  expect(text).not.toMatch(/wrong again|engineer|Priya|agent/);
  const report = await verifyText(text, await as('customer').read('/control/ledger/verifier-key'));
  expect(report).toMatchObject({
    ok: true,
    story: [{ details: expect.arrayContaining(['Done: We corrected it.']) }],
  });
  expect((await as('customer2').get(`${request.path}/proof`)).status).toBe(404);
});
