import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import { readerFor } from '#server/platform/context.ts';
import { findWrite } from '../writes/queries.ts';
import { askWhatLanded } from '../writes/reconcile.ts';
import { lastingShape } from '../writes/testing/proposals.ts';
import { startMaskedServer } from './testing/masked-server.ts';
import { EMAIL, MASKS, PLANTED, SALARY } from './testing/staff-schema.ts';

const HANDLE = /^\{masked-[0-9a-f]{32}\}$/;
const handle = expect.stringMatching(HANDLE);

/** Each would tell something of a masked value, or carry one to where it shows. `$H` is the planted address's handle. */
const PROBES = {
  both: [
    `SELECT id FROM staff WHERE email = '${EMAIL}'`,
    "SELECT id FROM staff WHERE 'x' = email",
    "SELECT id FROM staff WHERE email LIKE 'z%'",
    "SELECT id FROM staff WHERE EMAIL > 'm'",
    `SELECT id FROM staff s WHERE s."email" BETWEEN 'a' AND 'm'`,
    "SELECT id FROM staff WHERE 'm' BETWEEN 'a' AND email IS NULL",
    "SELECT id FROM staff WHERE email IN ('$H', 'a@example.org')",
    "SELECT id FROM staff WHERE email > '$H'",
    "SELECT id FROM staff WHERE email = '$H' || ''",
    'SELECT id FROM staff WHERE email = name',
    'SELECT id FROM staff WHERE salary = 87654321',
    'SELECT id FROM staff ORDER BY salary',
    'SELECT id, salary FROM staff ORDER BY 2',
    'SELECT id, salary FROM staff ORDER BY (2) DESC',
    'SELECT * FROM staff ORDER BY 4',
    'SELECT salary AS s FROM staff ORDER BY s',
    'SELECT DISTINCT email FROM staff',
    'SELECT email FROM staff GROUP BY 1',
    'SELECT max(salary) FROM staff',
    'SELECT length(email) FROM staff',
    'SELECT CAST(email AS integer) FROM staff',
    "SELECT CASE WHEN salary > 5 THEN 'a' END FROM staff",
    "SELECT 'a@example.org' AS email, email FROM staff",
    'SELECT name AS email, email FROM staff',
    "SELECT email FROM staff UNION SELECT 'a@example.org'",
    'SELECT x FROM (SELECT email AS x FROM staff) t',
    'SELECT * FROM (SELECT * FROM staff) t',
    'WITH t (a, b, c, d, e) AS (SELECT * FROM staff) SELECT c FROM t',
    "SELECT 1 FROM staff, (SELECT 'a@example.org' AS email) t WHERE t.email = '$H'",
    'SELECT (SELECT email FROM staff WHERE id = 1)',
    'SELECT staff.id FROM staff JOIN suppliers USING (email)',
    'SELECT staff.id FROM staff NATURAL JOIN suppliers',
    "SELECT suppliers.id FROM suppliers, staff WHERE suppliers.email = '$H'",
    'SELECT * FROM suppliers, staff',
    'SELECT contact FROM directory',
    'SELECT id FROM staff WHERE domain_of = name',
    "SELECT id FROM badges WHERE holder LIKE 'z%'",
    "SELECT '$H'",
    "SELECT id FROM staff WHERE name = '$H'",
    "SELECT id FROM staff WHERE salary = '$H'",
    "SELECT id FROM staff WHERE email = '$H' AND name < '$H'",
    'UPDATE staff SET name = email',
    "UPDATE staff SET name = '$H' WHERE email = '$H'",
    `UPDATE staff SET email = '${EMAIL}' WHERE id = 2`,
    'UPDATE staff SET salary = salary + 1',
    "UPDATE staff SET name = 'a' WHERE salary > 5",
    "UPDATE staff SET name = 'a' RETURNING email",
    `INSERT INTO staff (id, name, email) VALUES (9, 'a', '${EMAIL}')`,
    `INSERT INTO staff VALUES (9, 'a', '${EMAIL}', NULL)`,
    "INSERT INTO staff (id, name, email) SELECT 9, 'a', email FROM suppliers",
    "INSERT INTO staff (id, name, email) VALUES (2, 'a', '$H') ON CONFLICT (id) DO UPDATE SET name = excluded.email",
    'INSERT INTO suppliers (id, email) SELECT id + 10, email FROM staff',
    "INSERT INTO suppliers (id, email) VALUES (9, '$H')",
  ],
  PostgreSQL: [
    'SELECT s FROM staff s',
    'SELECT row_to_json(s) FROM staff s',
    'SELECT s.row_to_json FROM staff s',
    'SELECT (s).email FROM staff s',
    'SELECT c FROM staff s (a, b, c)',
    'SELECT id FROM staff s ORDER BY s',
    'SELECT ROW(staff.*) FROM staff',
    'SELECT j FROM (staff JOIN badges USING (id)) j',
    'SELECT id FROM staff WHERE U&"\\0065mail" > \'m\'',
    'SELECT DISTINCT ON (2) id, salary FROM staff',
    'SELECT id, rank() OVER (ORDER BY salary) FROM staff',
    "SELECT id FROM staff WHERE email = E'$H' AND name = '$H'",
    "UPDATE staff SET (name, email) = ('$H', NULL)",
    "INSERT INTO staff (id, name, email) VALUES (2, 'a', '$H') ON CONFLICT (id) DO UPDATE SET name = excluded::text",
  ],
  SQLite: [
    "SELECT id FROM staff WHERE [email] GLOB 'z*'",
    "SELECT id FROM staff WHERE staff.'email' > 'm'",
    "SELECT id FROM staff WHERE email = '$H' < 'm'",
    'SELECT id FROM staff WHERE salary IS NULL < 5',
    'SELECT id, salary FROM staff ORDER BY +2',
    'SELECT id FROM staff INDEXED BY sqlite_autoindex_staff_1',
    "SELECT id AS '$H' FROM staff WHERE email = '$H'",
    "SELECT 'a' AS email FROM badges WHERE email = '$H' AND EXISTS (SELECT 1 FROM staff)",
    "SELECT 'a' AS 'email' FROM badges WHERE email = '$H' AND EXISTS (SELECT 1 FROM staff)",
    `UPDATE staff SET 'email' = '${EMAIL}' WHERE id = 2`,
    "UPDATE staff SET 'name' = '$H'",
  ],
};

describe.each(DATABASES.filter(({ available }) => available))('on $name', ({ name, open }) => {
  it('gives an agent handles that it can match and set, and runs and reverts the true values', async () => {
    const { as, target, rowsOf, write, run, caseId } = await startMaskedServer(open);
    const before = await target.rows('staff');
    const [zed, amy] = await rowsOf('SELECT * FROM staff ORDER BY id');
    expect(zed).toEqual({ id: '1', name: 'Zed', email: handle, salary: handle, domain_of: handle });
    expect(
      await rowsOf(
        `SELECT s.name FROM staff s WHERE (s.email IN ('${zed.email}') OR salary IS NULL) AND NOT email <> '${zed.email}'`,
      ),
    ).toEqual([{ name: 'Zed' }]);
    expect(await rowsOf('SELECT count(*) AS n FROM staff WHERE email IS NOT NULL')).toEqual([{ n: '2' }]);
    expect(await rowsOf('SELECT email FROM suppliers')).toEqual([{ email: 'sales@example.org' }]);

    const done = await run(
      await write(`UPDATE staff SET salary = '${zed.salary}' WHERE email = '${amy.email}'`),
    );
    expect(done.state).toBe('committed');
    expect(done.effect.rows).toMatchObject([
      { table: 'staff', before: { salary: amy.salary }, after: { salary: zed.salary } },
      { table: 'history', after: { was: handle } },
    ]);
    expect(String((await target.select('SELECT salary FROM staff WHERE id = 2'))[0].salary)).toBe(SALARY);
    const claim = await as('agent').run(`/cases/${caseId}/claims`, { claimed_outcome: 'Equal pay.' });
    expect((await as('agent').read(`/claims/${claim.id}?wait=50`)).state).toBe('verified');

    const revert = await as('agent').run(`/writes/${done.id}/revert`, {
      reason: 'No.',
      row_version: done.row_version,
    });
    expect((await run(revert)).state).toBe('committed');
    expect(await target.rows('staff')).toEqual(before);
  });

  it('takes handles in structured steps and in parameters, under a lease too, and puts a deleted row back', async () => {
    const { as, target, rowsOf, propose, run, caseId, edit } = await startMaskedServer(open);
    const before = await target.rows('staff');
    const [zed] = await rowsOf('SELECT email FROM staff WHERE id = 1');
    const read = (query) => as('agent').run(`/cases/${caseId}/reads`, { connector: 'hr', query });
    const is = (value, is = '=') => [{ column: 'email', is, value }];
    expect((await read({ table: 'staff', where: is(zed.email), columns: ['name'] })).value).toEqual([
      { name: 'Zed' },
    ]);
    expect((await read({ table: 'staff', where: is(EMAIL) })).outcome).toBe('refused');
    expect((await read({ table: 'staff', where: is(zed.email, '<') })).outcome).toBe('refused');
    // By address, Amy would come first.
    expect(
      (await read({ table: 'staff', where: is(null, '<>'), columns: ['email', 'id'] })).value[0].id,
    ).toBe('1');

    const shape = (steps, form) =>
      lastingShape(steps, { connector: 'hr', form, parameters: { who: { type: 'text' } } });
    const renaming = {
      ...shape([], 'A'),
      steps: [{ kind: 'statement', sql: 'UPDATE staff SET name = :who WHERE email = :who' }],
    };
    expect((await propose(renaming, { who: zed.email })).reason).toMatch(
      /can only be compared with a masked column/,
    );

    const removal = shape([{ action: 'delete', table: 'staff', where: is({ param: 'who' }) }], 'B');
    const done = await run(await propose(removal, { who: zed.email }));
    expect([done.state, JSON.stringify(done)]).toEqual(['committed', expect.not.stringMatching(PLANTED)]);
    expect(await target.rows('staff')).toHaveLength(1);

    await edit({ masked_columns: {} });
    const revert = await as('agent').run(`/writes/${done.id}/revert`, {
      reason: 'No.',
      row_version: done.row_version,
    });
    expect((await run(revert)).state).toBe('committed');
    expect(await target.rows('staff')).toEqual(before);
  });

  it('masks rows that are stored in pages, and can still ask the target whether they landed', async () => {
    const { as, target, services, write, run, putRule } = await startMaskedServer(open);
    await putRule('gate');
    await target.exec(`WITH RECURSIVE n (id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM n WHERE id < 600)
      INSERT INTO staff (id, name, email, salary) SELECT id, 'N', 'zed.secret' || id, id FROM n`);
    const before = await target.rows('staff');
    const done = await run(await write('UPDATE staff SET email = NULL'));
    expect([done.state, done.effect.pages.length]).toEqual(['committed', 3]);
    const { items } = await as('engineer').read(`/writes/${done.id}/rows?cursor=500&limit=500`);
    expect([items.length, JSON.stringify(items)]).toEqual([500, expect.not.stringMatching(PLANTED)]);
    const landed = await askWhatLanded(readerFor(services), await findWrite(services.store.db, done.id));
    expect([landed.answer, JSON.stringify(landed)]).toEqual(['all', expect.not.stringMatching(PLANTED)]);

    const revert = await as('agent').run(`/writes/${done.id}/revert`, {
      reason: 'No.',
      row_version: done.row_version,
    });
    await run(revert);
    expect(await target.rows('staff')).toEqual(before);
  });

  it('refuses whatever would compare, sort or copy a masked value', async () => {
    const { as, rowsOf, write, caseId } = await startMaskedServer(open);
    const [{ email }] = await rowsOf('SELECT email FROM staff WHERE id = 1');
    const allowed = [];
    for (const probe of [...PROBES.both, ...PROBES[name]]) {
      const sql = probe.replaceAll('$H', email);
      const { reason } = /^(SELECT|WITH)/.test(sql)
        ? await as('agent').run(`/cases/${caseId}/reads`, { connector: 'hr', sql })
        : await write(sql);
      if (
        !/is masked\.|masked column|masked alike|same class|cannot be read as|would call, is not allowed/.test(
          reason,
        )
      )
        allowed.push([probe, reason]);
    }
    expect(allowed).toEqual([]);
  });

  it('gives the same answers whichever way the masked values are ordered, though they are indexed', async () => {
    const { as, target, rowsOf, write, caseId, edit } = await startMaskedServer(open);
    await target.exec(`CREATE INDEX pay ON staff (salary, id); CREATE VIEW roll AS SELECT id FROM staff;
      CREATE TABLE passes (code text PRIMARY KEY, n integer);
      WITH RECURSIVE n (id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM n WHERE id < 3000)
      INSERT INTO staff (id, name, email, salary) SELECT id, '${'N'.repeat(200)}', 'e' || (9000 - id), 9000 - id FROM n;
      INSERT INTO passes SELECT email, id FROM staff WHERE id BETWEEN 3 AND 22 ORDER BY id; ANALYZE`);
    await edit({ tables: ['staff', 'passes'], masked_columns: { ...MASKS, 'passes.code': 'personal' } });
    const handles = (await rowsOf('SELECT email FROM staff WHERE id IN (3, 4) ORDER BY id')).map(
      ({ email }) => `'${email}'`,
    );
    const ids = async (sql) => (await rowsOf(sql)).map(({ id }) => Number(id));
    // In the order of either masked column, the later rows would come first.
    expect(await ids(`SELECT id FROM staff s WHERE email IN (${handles})`)).toEqual([3, 4]);
    expect(await ids(`SELECT id FROM staff WHERE email IN (${handles}) LIMIT 1`)).toEqual([3]);
    expect(await ids('SELECT id FROM staff WHERE salary IS NOT NULL LIMIT 3')).toEqual([1, 2, 3]);
    expect(await ids('SELECT id FROM (SELECT id FROM staff LIMIT 3) t')).toEqual([1, 2, 3]);
    const viewed = await rowsOf('SELECT id FROM roll LIMIT 1');
    expect(viewed).toEqual(
      name === 'SQLite' ? expect.stringMatching(/Read its tables instead/) : [{ id: '1' }],
    );
    const first = await write(
      `UPDATE staff SET name = 'A' WHERE id IN (SELECT id FROM staff WHERE email IN (${handles}) LIMIT 1)`,
    );
    expect(first.packet.effect.rows[0].key).toEqual({ id: '3' });

    const query = { table: 'passes', where: [{ column: 'code', is: '<>', value: null }], columns: ['code'] };
    const { value } = await as('agent').run(`/cases/${caseId}/reads`, { connector: 'hr', query });
    expect(value).toEqual(await rowsOf('SELECT code FROM passes ORDER BY n'));
    const codes = (await write('DELETE FROM passes')).packet.effect.rows.map(({ key }) => key.code);
    expect(codes).toEqual(value.map(({ code }) => code).sort());
  });

  it.runIf(name === 'SQLite')('refuses a table that is stored in the order of a masked key', async () => {
    const { as, rowsOf, edit } = await startMaskedServer(open);
    await edit({ masked_columns: { 'suppliers.id': 'personal' } });
    const reason = expect.stringMatching(/^suppliers is stored in the order of id/);
    expect(await rowsOf('SELECT email FROM suppliers')).toEqual(reason);
    expect((await as('admin').run('/control/connectors/hr/probe', {})).probe.problems).toEqual([reason]);
  });

  it("masks a database's errors and a changed row, and shows them to whoever may reveal", async () => {
    const { as, target, write, run, caseId, records, edit } = await startMaskedServer(open);
    const refused = await write("UPDATE staff SET name = 'Boom' WHERE id = 1");
    const [words] = refused.reason.match(/\{masked-\w+\}/);
    expect((await write('UPDATE staff SET name = NULL')).reason).toMatch(/not.null constraint/i);

    const waiting = await write("UPDATE staff SET name = 'Zoe' WHERE id = 1");
    await target.exec('UPDATE staff SET salary = salary + 1 WHERE id = 1');
    const stale = await run(waiting);
    expect(stale).toMatchObject({
      state: 'rolled_back',
      drift: [{ found: { salary: handle } }, ...stale.drift.slice(1)],
    });
    expect(JSON.stringify([refused, stale])).not.toMatch(/8765432|zed\.secret/);

    const reveal = (persona) =>
      as(persona).post('/masked-values/reveal', { handles: [words], case_id: caseId, reason: 'To see why.' });
    expect((await reveal('engineer')).status).toBe(403);
    const [{ salt, value }] = (await reveal('approver')).body.values;
    expect(value).toContain(EMAIL);
    expect(`{masked-${createHash('sha256').update(`${salt}:${value}`).digest('hex').slice(0, 32)}}`).toBe(
      words,
    );
    await edit({ reveal_roles: ['engineer'] });
    expect([(await reveal('approver')).status, (await reveal('engineer')).status]).toEqual([403, 200]);
    const reveals = (await records()).filter(({ kind }) => kind === 'handle.revealed');
    expect(reveals.map(({ actor, lineage }) => [actor.id, lineage.case_id])).toEqual([
      ['approver', caseId],
      ['engineer', caseId],
    ]);
  });

  it("finds a row by the address that a customer wrote, and never by an agent's guess", async () => {
    const server = await startMaskedServer(open);
    const { as, target, run } = server;
    const { caseId } = await requestSteps(server, {
      description: `I was ${EMAIL}, and am now zed.new@example.org`,
    });
    await server.act(caseId, 'assign', { agent_id: 'agent' });
    const [was, now] = (await as('agent').read(`/cases/${caseId}`)).description.match(/\{email-\d+\}/g);
    const guess = await as('agent').run(`/cases/${caseId}/papers`, {
      title: `Is it ${EMAIL}`,
      markdown: 'A guess.',
    });
    const [guessed] = guess.title.match(/\{email-\d+\}/);
    expect(guessed).not.toBe(was);

    const move = (from) =>
      as('agent').run(`/cases/${caseId}/writes`, {
        title: 'T',
        why: 'W',
        connector: 'hr',
        sql: `UPDATE staff SET email = '${now}' WHERE email = '${from}'`,
      });
    expect((await move(guessed)).reason).toMatch(/email is masked/);
    expect((await run(await move(was))).state).toBe('committed');
    expect(await target.select('SELECT email FROM staff WHERE id = 1')).toEqual([
      { email: 'zed.new@example.org' },
    ]);
  });

  it('shows an agent the classes that the register gives it, and keeps its SQL from agents without them', async () => {
    const { as, rowsOf, write, caseId, act, setTerms } = await startMaskedServer(open);
    await setTerms('agent', { data_classes: ['personal'] });
    expect(await rowsOf("SELECT email, salary, domain_of FROM staff WHERE email LIKE 'z%'")).toEqual([
      { email: EMAIL, salary: handle, domain_of: handle },
    ]);
    const own = await write(`UPDATE staff SET name = 'Zoe' WHERE email = '${EMAIL}'`);
    expect(own.packet.effect.rows[0].before.email).toMatch(HANDLE);

    await setTerms('dev-agent', { connectors: ['hr'] });
    await act(caseId, 'assign', { agent_id: 'dev-agent' });
    const seen = await as('dev-agent').read(`/writes/${own.id}`);
    expect([seen.withheld, JSON.stringify(seen)]).toEqual([true, expect.not.stringMatching(PLANTED)]);
  });

  it('fails closed when a masked column is renamed, or a stored value is changed', async () => {
    const { as, target, services, write, run, caseId } = await startMaskedServer(open);
    const waiting = await write('DELETE FROM staff WHERE id = 2');
    await services.store.write((db) => db.updateTable('masked_values').set({ value: '"forged"' }).execute());
    expect(await run(waiting)).toMatchObject({
      state: expect.stringMatching(/refused|rolled_back/),
      reason: expect.stringMatching(/masked value is not the one/),
    });

    await target.exec('ALTER TABLE staff RENAME COLUMN salary TO pay');
    const read = await as('agent').run(`/cases/${caseId}/reads`, {
      connector: 'hr',
      sql: 'SELECT pay FROM staff',
    });
    expect(read.reason).toMatch(/staff.salary is masked, and there is no such column/);
    expect((await as('admin').run('/control/connectors/hr/probe', {})).probe.problems).toEqual([
      'There is no column named staff.salary.',
    ]);
  });
});
