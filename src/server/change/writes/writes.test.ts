import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { checkContract } from '#contracts/check.ts';
import { startService } from '#connectors/testing/service.ts';
import { whereId } from '#core/writes/testing/examples.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { lastingShape, settingShape } from './testing/proposals.ts';
import { startWriteServer } from './testing/write-server.ts';

const premium = settingShape('policies', 'premium');
const fix = { id: 1040, value: '412.50' };

describe('a gated write', () => {
  it.each(['A', 'B'])(
    'runs once in form %s after its approval, and its revert restores the rows',
    async (form) => {
      const { as, propose, decideGate, outcomeOf, sql, cell, kindsOf } = await startWriteServer();
      const original = sql('select * from policies');
      const write = await propose({ ...premium, form }, fix);
      expect(checkContract('write-packet', write.packet)).toEqual([]);
      expect([write.state, cell('policies', 'premium', 1040)]).toEqual(['gated', '4125.00']);

      await Promise.all([decideGate(write.gate_id), decideGate(write.gate_id, 'approve', 'approver2')]);
      const committed = await outcomeOf(write);
      expect(committed).toMatchObject({ state: 'committed', changes: write.packet.changes });
      expect(cell('policies', 'premium', 1040)).toBe('412.50');

      const ask = () =>
        as('engineer').post(`/writes/${write.id}/revert`, {
          row_version: committed.row_version,
          reason: 'Wrong policy',
        });
      const { body: revert } = await ask();
      expect((await ask()).body.detail).toMatch('already under way');
      await decideGate(revert.gate_id);
      expect((await outcomeOf(revert)).state).toBe('committed');
      expect(sql('select * from policies')).toEqual(original);
      expect(await kindsOf(write)).toEqual([
        'write.proposed',
        'write.started',
        'write.committed',
        'write.reverted',
      ]);
    },
  );

  it('rolls back and names a row that changed, and refuses to revert over one', async () => {
    const { as, propose, decideGate, outcomeOf, sql, cell } = await startWriteServer();
    const stale = await propose(premium, fix);
    sql("update policies set status = 'lapsed' where id = 1040");
    await decideGate(stale.gate_id);
    const reason = 'policies (id 1040) has changed: status is "lapsed", not "active".';
    expect(await outcomeOf(stale)).toMatchObject({
      state: 'rolled_back',
      reason,
      drift: [{ key: { id: '1040' } }],
    });
    expect(cell('policies', 'premium', 1040)).toBe('4125.00');

    const write = await propose(premium, fix);
    await decideGate(write.gate_id);
    const { row_version } = await outcomeOf(write);
    sql("update policies set premium = '399.00' where id = 1040");
    const revert = await as('engineer').run(`/writes/${write.id}/revert`, { row_version, reason: 'Undo' });
    expect(revert).toMatchObject({
      state: 'refused',
      gate_id: null,
      reason: expect.stringMatching('premium is "399.00"'),
    });
  });

  it('follows its gate, and a revision never lowers the bar', async () => {
    const { as, act, caseId, propose, decideGate, outcomeOf, putRule, cell } = await startWriteServer();
    await putRule('gate', { approvals: 2 });
    const first = await propose(premium, fix);
    await decideGate(first.gate_id);
    await putRule('allow');
    const second = await propose(premium, { ...fix, value: '1.00' }, { supersedes: first.id });
    expect((await outcomeOf(first)).state).toBe('withdrawn');
    expect(await as('agent').read(`/gates/${second.gate_id}`)).toMatchObject({
      approvals_required: 2,
      decisions: [],
      supersedes: first.gate_id,
    });
    await decideGate(second.gate_id, 'request_changes');
    expect(await outcomeOf(second)).toMatchObject({
      state: 'changes_requested',
      reason: 'Tomas Lindqvist: Not this',
    });

    const third = await propose(premium, fix);
    await act(caseId, 'cancel', { reason: 'Not needed' });
    expect([(await outcomeOf(third)).state, cell('policies', 'premium', 1040)]).toEqual([
      'withdrawn',
      '4125.00',
    ]);
  });

  it('never runs a packet that was altered in the store after it was shown', async () => {
    const { services, propose, decideGate, outcomeOf } = await startWriteServer();
    const write = await propose(premium, fix);
    const packet = JSON.stringify(write.packet).replaceAll('412.50', '0.01');
    await services.store.write((db) => db.updateTable('write_contents').set({ packet }).execute());
    await decideGate(write.gate_id);
    expect(await outcomeOf(write)).toMatchObject({
      state: 'refused',
      reason: 'The approval was given for another packet.',
    });
  });

  it('runs once when two servers share the database', async () => {
    const { dataDir, propose, decideGate, outcomeOf, kindsOf, services } = await startWriteServer();
    const other = await startTestServer({ dataDir });
    const write = await propose(premium, fix);
    await decideGate(write.gate_id);
    await Promise.all([other.services.jobs.settle(), services.jobs.settle()]);
    expect((await outcomeOf(write)).state).toBe('committed');
    expect(await kindsOf(write)).toEqual(['write.proposed', 'write.started', 'write.committed']);
  });
});

describe('the pipeline', () => {
  it('refuses as a value, and shows no rows of what it denies', async () => {
    const { as, caseId, propose } = await startWriteServer();
    const refusals = [
      [
        lastingShape([{ action: 'delete', where: whereId(1040) }]),
        {},
        'A policy is cancelled, never deleted.',
      ],
      [{ ...premium, connector: 'payroll' }, fix, 'no connector named payroll'],
      [{ ...premium, connector: 'letters' }, fix, 'no capability row for update'],
      [settingShape('sqlite_schema', 'sql'), fix, 'No policy rule covers'],
      [{ ...premium, case_types: ['incident'] }, fix, 'allows only incident'],
      [premium, { ...fix, id: 7 }, '0 rows from the dry run'],
      [settingShape('policies', 'colour'), fix, 'no stored column colour'],
    ];
    for (const [shape, parameters, reason] of refusals) {
      const write = await propose(shape, parameters);
      expect(write).toMatchObject({
        state: 'refused',
        reason: expect.stringMatching(reason),
        packet: { changes: [{ rows: [] }] },
      });
    }
    const badly = (more) =>
      as('agent').post(`/cases/${caseId}/writes`, {
        title: 'x',
        why: 'y',
        shape: premium,
        parameters: fix,
        ...more,
      });
    expect((await badly({ parameters: { id: 'ten' } })).body.errors.map(({ pointer }) => pointer)).toEqual([
      '/parameters/id',
      '/parameters/value',
    ]);
    expect((await badly({ shape: { ...premium, form: 'C' } })).body.detail).toMatch(
      '/shape/form must be one of',
    );
    expect((await badly({ shape: 'no-such' })).body.code).toBe('unknown_shape');
  });

  it('makes approved work wait out a stop, and checks it again afterwards', async () => {
    const { as, act, caseId, propose, decideGate, outcomeOf, putRule, services, kindsOf } =
      await startWriteServer();
    const write = await propose(premium, fix);
    await act(caseId, 'pause', { reason: 'Wait' });
    await decideGate(write.gate_id);
    const stop = await as('engineer').run('/control/kill-switch', {
      scope: 'connector',
      target: 'policy-db',
      reason: 'Audit',
    });
    await act(caseId, 'resume');
    await services.jobs.settle();
    expect(await as('agent').read(`/writes/${write.id}`)).toMatchObject({
      state: 'approved',
      waiting_for: expect.stringMatching('Audit'),
    });
    await expect(propose(premium, fix)).rejects.toThrow('423');

    await putRule('deny');
    await as('admin').run(`/control/kill-switch/${stop.id}/release`, {
      row_version: stop.row_version,
      reason: 'Done',
    });
    expect(await outcomeOf(write)).toMatchObject({ state: 'refused', reason: 'The only rule.' });
    expect(await kindsOf(write)).not.toContain('write.started');
  });

  it('rolls a lease back when a stop comes', async () => {
    const { as, dataDir, propose, decideGate, outcomeOf, cell } = await startWriteServer();
    const [{ row_version, settings }] = (await as('admin').read('/control/connectors')).items.filter(
      ({ id }) => id === 'policy-db',
    );
    const patient = { ...settings, timeout_ms: 60_000, lock_wait_ms: 59_000 };
    await as('admin').run('/control/connectors/policy-db', { row_version, settings: patient });
    const write = await propose({ ...premium, form: 'B' }, fix);
    const busy = new Database(`${dataDir}/targets/policies.db`).exec('begin immediate');
    await decideGate(write.gate_id);
    await expect
      .poll(() => as('agent').read(`/writes/${write.id}`), { timeout: 9000 })
      .toMatchObject({ state: 'running' });
    await as('engineer').run('/control/kill-switch', { scope: 'all', reason: 'Incident' });
    busy.close();
    expect(await outcomeOf(write)).toMatchObject({
      state: 'rolled_back',
      reason: expect.stringMatching('ended its lease: Incident'),
    });
    expect(cell('policies', 'premium', 1040)).toBe('4125.00');
  });

  it('governs and records reads', async () => {
    const { as, caseId, putRule, records } = await startWriteServer();
    const read = () =>
      as('agent').run(`/cases/${caseId}/reads`, {
        connector: 'policy-db',
        query: { table: 'policies', where: whereId(1040), columns: ['premium'] },
      });
    expect(await read()).toEqual({ outcome: 'read', value: [{ premium: '4125.00' }] });
    await putRule('gate');
    expect(await read()).toEqual({ outcome: 'refused', reason: 'The only rule.' });
    expect(
      (await records()).filter(({ kind }) => kind === 'read.executed').map(({ action }) => action.actual),
    ).toEqual(['read', 'refused']);
  });
});

describe('an effect whose outcome is unknown', () => {
  async function interrupted(steps) {
    const routes = { 'POST /letters/1': (response) => response.writeHead(502).end() };
    const [server, service] = [await startWriteServer(), await startService(routes)];
    const settings = { title: 'Letters', kind: 'http', address: service.origin };
    await server.as('admin').run('/control/connectors/letters', { row_version: 1, settings });
    const proposed = await server.propose(lastingShape(steps, { connector: 'letters' }));
    await server.decideGate(proposed.gate_id);
    await server.services.jobs.settle();
    const item = await server.as('approver').read(`/inbox/${proposed.id}`);
    const { row_version, artefact_hash } = item;
    const resolve = (decision) =>
      server
        .as('approver')
        .post(`/inbox/${item.id}/decide`, { decision, row_version, artefact_hash, reason: 'I looked' });
    return { ...server, service, routes, item, resolve };
  }
  const letter = { method: 'POST', path: '/letters/1' };

  it('goes to a person, who cannot retry it or close its case', async () => {
    const { act, caseId, item, resolve, outcomeOf, service } = await interrupted([letter]);
    expect(item).toMatchObject({ kind: 'write', state: 'waiting', risk: 'high' });
    expect((await resolve('retry')).body.code).toBe('not_retryable');
    expect((await act(caseId, 'close')).body.code).toBe('write_unsettled');
    expect((await resolve('not_landed')).body.state).toBe('settled');
    expect([(await outcomeOf(item)).state, service.requests.length]).toEqual(['rolled_back', 1]);
  });

  it('is retried under the same key once the target says none', async () => {
    const { item, resolve, outcomeOf, service, routes } = await interrupted([
      { ...letter, landed_path: letter.path },
    ]);
    delete routes['POST /letters/1'];
    await resolve('retry');
    expect((await outcomeOf(item)).state).toBe('committed');
    const [first, second] = service.requests
      .filter(({ method }) => method === 'POST')
      .map(({ headers }) => headers['idempotency-key']);
    expect(second).toBe(first);
  });

  it('settles by itself when a second look finds it landed', async () => {
    const { as, item, service } = await interrupted([{ ...letter, landed_path: letter.path }]);
    service.created.set(letter.path, '{}');
    expect((await as('engineer').run(`/writes/${item.id}/check`, {})).state).toBe('committed');
    expect((await as('approver').read('/inbox')).items).toEqual([]);
  });
});
