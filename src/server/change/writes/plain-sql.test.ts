import { describe, expect, it } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { literalsOf, sqlOf, templateOf } from '#core/writes/shape-from-write.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { putPolicy } from '../policies/in-force.ts';
import { lastingShape, settingShape } from './testing/proposals.ts';
import { startWriteServer } from './testing/write-server.ts';

const connector = 'policy-db';
const REMOVAL = 'DELETE FROM contacts WHERE id = 513';

async function start() {
  const server = await startWriteServer();
  const { as, caseId, services, decideGate, outcomeOf } = server;
  async function approve(write) {
    // The mock asks two people about a large write.
    if ((await decideGate(write.gate_id)).body.state === 'open')
      await decideGate(write.gate_id, 'approve', 'approver2');
    return outcomeOf(write);
  }
  return {
    ...server,
    approve,
    send: (sql) =>
      as('agent').run(`/cases/${caseId}/writes`, { title: 'Tidy up', why: 'It is untidy.', connector, sql }),
    read: (wanted) => as('agent').run(`/cases/${caseId}/reads`, { connector, ...wanted }),
    async revert({ id }) {
      const { row_version } = await as('agent').read(`/writes/${id}`);
      return approve(await as('agent').run(`/writes/${id}/revert`, { row_version, reason: 'Not this.' }));
    },
    async verdict() {
      const { id } = await as('agent').run(`/cases/${caseId}/claims`, { claimed_outcome: 'It is tidy.' });
      return as('agent').read(`/claims/${id}?wait=50`);
    },
    /** Reads are allowed and writes gated, but for this rule. */
    addRule: (when, effect, more = {}) =>
      transact(services, SYSTEM, (change) =>
        putPolicy(change, {
          schema_version: 1,
          name: 'default',
          rules: [
            { id: 'reads', when: "form == ''", effect: 'allow', reason: 'A read.' },
            { id: 'writes', when: "form != ''", effect: 'gate', reason: 'A write.' },
            { id: 'added', when, effect, reason: 'The added rule.', ...more },
          ],
        }),
      ),
  };
}

describe('a write as plain SQL', () => {
  it('is shown, read back and reverted as a whole, and is in force again when its revert is reverted', async () => {
    const { as, sql, send, approve, revert, verdict } = await start();
    const dump = () =>
      ['contacts', 'addresses', 'policy_contacts', 'calls'].map((table) =>
        sql(`select * from ${table} order by 1, 2`),
      );
    const original = dump();
    const write = await approve(await send(REMOVAL));
    const cascaded = await as('agent').read(`/writes/${write.id}/rows?cause=cascade&of=result`);
    expect(cascaded.items.map(({ table }) => table).join()).toBe(
      'policy_contacts,policy_contacts,policy_contacts,addresses,addresses,calls',
    );
    expect(write.effect.revert_leaves).toEqual([
      { table: 'audit_log', rows: 1, why: 'The added rows stay.' },
    ]);
    expect((await verdict()).state).toBe('verified');
    sql('update calls set contact_id = 501 where id = 1');
    expect((await verdict()).state).toBe('refuted');
    sql('update calls set contact_id = null where id = 1');

    const undone = await revert(write);
    expect(dump()).toEqual(original);
    expect(await as('agent').read(`/writes/${write.id}`)).toMatchObject({
      state: 'reverted',
      reason: 'Not all of it was taken back. audit_log, 1 row: The added rows stay.',
    });
    const again = await revert(undone);
    const states = async () => (await as('agent').read('/writes')).items.map(({ state }) => state).reverse();
    expect(await states()).toEqual(['committed', 'reverted', 'committed']);
    expect((await verdict()).state).toBe('verified');
    await revert(again);
    expect(await states()).toEqual(['reverted', 'committed', 'reverted', 'committed']);
    expect(dump()).toEqual(original);
  });

  it('is judged by its whole effect, and keeps no rows when it is denied', async () => {
    const { as, send, addRule } = await start();
    for (const when of [
      "'addresses' in tables",
      "'contact_id' in columns",
      "'insert' in operations",
      'rows == 8',
      "'cascade' in findings",
    ]) {
      await addRule(when, 'deny');
      const write = await send(REMOVAL);
      expect([when, write.state, write.reason]).toEqual([when, 'refused', 'The added rule.']);
      expect(JSON.stringify([write, await as('agent').read(`/writes/${write.id}/rows`)])).not.toContain(
        'Chandlers',
      );
    }
    await addRule("form != '' && !('addresses' in tables)", 'deny');
    expect((await send(REMOVAL)).state).toBe('gated');
    await addRule("'cascade' in findings", 'gate', { approvals: 2 });
    expect((await as('agent').read(`/gates/${(await send(REMOVAL)).gate_id}`)).approvals_required).toBe(2);
  });

  it('keeps many rows apart under their hashes, and gives an agent a part at a time', async () => {
    const { as, sql, send, approve, revert, verdict } = await start();
    const fill = (count) =>
      `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
      INSERT INTO calls (made_on, summary) SELECT '2026-01-01', 'Call ' || i || ' über ☎' FROM n`;
    expect((await send(fill(60_000))).reason).toMatch(
      'It would change 60,000 rows, above the limit of 50,000 rows',
    );

    const proposed = await send(fill(1200));
    const { pages } = proposed.packet.effect;
    const fetched = await Promise.all(
      [0, 500, 1000].map((cursor) =>
        as('approver').read(`/writes/${proposed.id}/rows?cursor=${cursor}&limit=500`),
      ),
    );
    expect(fetched.map(({ items }) => hashJson(items))).toEqual(pages);
    const part = await as('agent').read(`/writes/${proposed.id}/rows?cursor=450&limit=500`);
    expect(part.items[0].after.summary).toBe('Call 451 über ☎');
    expect(part.next).toBe(String(450 + part.items.length));

    const write = await approve(proposed);
    for (const reply of [proposed, part, write])
      expect(Buffer.byteLength(JSON.stringify(reply))).toBeLessThan(32_000);
    expect((await verdict()).state).toBe('verified');
    sql("update calls set summary = 'Edited' where summary like 'Call 1100 %'");
    expect((await verdict()).state).toBe('refuted');
    sql("update calls set summary = 'Call 1100 über ☎' where summary = 'Edited'");
    await revert(write);
    expect(sql('select count(*) as n from calls')).toEqual([{ n: 2 }]);
  });

  it('becomes a shape, whose parameters are bound and whose count holds', async () => {
    const { cell, send, approve, approveShape, propose } = await start();
    const { packet } = await approve(
      await send("UPDATE contacts SET broker = 'Tern' WHERE id IN (501); -- asked for"),
    );
    const literals = literalsOf(sqlOf(packet));
    expect(literals).toMatchObject([
      { name: 'broker', type: 'text' },
      { name: 'id', type: 'integer' },
    ]);
    await approveShape({ ...lastingShape([]), name: 'set-broker', ...templateOf(packet, literals, true) });

    const broker = "x'; DELETE FROM contacts; -- :id";
    expect((await approve(await propose('set-broker', { broker, id: '502' }))).state).toBe('committed');
    expect(cell('contacts', 'broker', 502)).toBe(broker);
    expect((await propose('set-broker', { broker, id: 9 })).reason).toMatch('the shape expects 1');
  });

  it('says what is missing from the request, and when nothing would change', async () => {
    const { as, caseId, send } = await start();
    const pointerOf = async (fields) =>
      (await as('agent').post(`/cases/${caseId}/writes`, { title: 'T', why: 'W', ...fields })).body.errors[0]
        .pointer;
    expect([
      await pointerOf({}),
      await pointerOf({ sql: REMOVAL }),
      await pointerOf({ sql: REMOVAL, shape: 'x' }),
    ]).toEqual(['/sql', '/connector', '/sql']);
    expect((await send('\uFEFF\r\n delete from CONTACTS where ID = 9 ;\r\n\r\n')).reason).toMatch(
      'It would change no row',
    );
    expect(await send('DELETE FROM audit_log')).toMatchObject({
      state: 'refused',
      permission: { stage: 'scope' },
    });
  });
});

describe('policy', () => {
  it('sees a parameter in its declared type, and matches with RE2', async () => {
    const { propose, addRule } = await start();
    const stateOf = async (id, value) =>
      (await propose(settingShape('policies', 'holder'), { id, value })).state;
    await addRule('params.id == 1007 || params.id == 9007199254740993', 'deny');
    expect([await stateOf('1007', 'A'), await stateOf(1007, 'A'), await stateOf('1008', 'A')]).toEqual([
      'refused',
      'refused',
      'gated',
    ]);
    // JavaScript cannot read the first pattern, and would take years over the second.
    await addRule(
      "params.value.matches('(?i)^pay') || params.value.matches('^([A-Za-z]+ ?)+$') || params.value == '.matches('",
      'deny',
    );
    expect([
      await stateOf(1007, 'PAY 1'),
      await stateOf(1007, `${'a'.repeat(60)}!`),
      await stateOf(1007, '.matches('),
    ]).toEqual(['refused', 'gated', 'refused']);
  });

  it('holds a rule on a column against every way to read it', async () => {
    const { read, send, addRule } = await start();
    await addRule("'email' in columns", 'deny');
    const where = [{ column: 'id', is: '=', value: 501 }];
    for (const wanted of [
      { query: { table: 'contacts', where } },
      { query: { table: 'contacts', where, columns: ['email'] } },
      { query: { table: 'contacts', where: [{ column: 'email', is: '>', value: 'm' }], columns: ['id'] } },
      { sql: 'SELECT c.* FROM contacts c' },
      { sql: 'SELECT id FROM contacts ORDER BY EMAIL' },
    ])
      expect(await read(wanted)).toEqual({ outcome: 'refused', reason: 'The added rule.' });
    expect((await send('UPDATE calls SET summary = (SELECT email FROM contacts)')).reason).toBe(
      'The added rule.',
    );
    expect((await read({ sql: 'SELECT count(*) AS n FROM contacts' })).value).toEqual([{ n: '13' }]);
  });
});

it('reads in pages that stay small, and gives the schema only to an agent that reaches it', async () => {
  const { as, read } = await start();
  const sql = "SELECT id, printf('%.*c', iif(id = 1060, 50000, 2000), 'x') AS wide FROM policies ORDER BY id";
  const rows = [];
  for (let cursor = '0'; cursor !== null;) {
    const page = await read({ sql, cursor });
    expect(JSON.stringify(page).length).toBeLessThan(32_000);
    rows.push(...page.value);
    cursor = page.next;
  }
  expect(rows.map(({ id }) => Number(id))).toEqual(Array.from({ length: 60 }, (_, index) => 1001 + index));
  expect(rows.at(-1).wide).toMatch(/^sha256:\w{64} \(50000 bytes\)$/);

  const namesFor = async (persona) =>
    (await as(persona).read(`/control/connectors/${connector}/schema`)).items.map(({ name }) => name);
  expect(await namesFor('agent')).toEqual([
    'addresses',
    'calls',
    'contacts',
    'covers',
    'policies',
    'policy_contacts',
  ]);
  expect(await namesFor('admin')).toContain('audit_log');
  const { row_version } = await as('admin').read('/control/register/agent');
  await as('admin').run('/control/register/agent', { row_version, connectors: ['letters'] });
  expect((await as('agent').get(`/control/connectors/${connector}/schema`)).status).toBe(403);
});
