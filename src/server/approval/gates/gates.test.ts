import { describe, expect, it } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const inboxIds = async (client) => (await client.read('/inbox')).items.map(({ id }) => id);

describe('deciding', () => {
  it('wakes the waiting agent, and records the hash of what was approved', async () => {
    const { as, openGate, decide, records } = await startTestServer();
    const packet = { title: 'Correct the premium', rows: { 10: 'a', 2: 'b' } };
    const gate = await openGate({ role: 'approver', packet });
    const waiting = as('agent').read(`/gates/${gate.id}?wait=50`);
    expect((await decide('approver', gate)).status).toBe(200);
    expect(await waiting).toMatchObject({
      state: 'approved',
      packet,
      decisions: [{ by: { id: 'approver' } }],
    });
    expect((await records()).find(({ kind }) => kind === 'gate.decided').hashes.artefact).toBe(
      hashJson(packet),
    );
  });

  it('gives two approvers at once one decision', async () => {
    const { openGate, decide, records } = await startTestServer();
    const gate = await openGate();
    const answers = await Promise.all([decide('approver', gate), decide('approver2', gate, 'reject', 'No')]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(answers.find(({ status }) => status === 409).body.detail).toMatch(/has already decided/);
    expect((await records()).filter(({ kind }) => kind === 'gate.decided')).toHaveLength(1);
  });

  it.each([
    ['approver', { artefact_hash: 'f'.repeat(64) }, 'approve', 409, 'stale_artefact'],
    ['approver', { row_version: 7 }, 'approve', 409, 'stale_version'],
    ['approver', {}, 'reject', 422, 'reason_required'],
    ['approver', {}, 'request_changes', 422, 'reason_required'],
    ['admin', {}, 'approve', 403, 'forbidden'],
    ['engineer', {}, 'approve', 403, 'forbidden'],
    ['agent', {}, 'approve', 403, 'forbidden'],
  ])('refuses %s with %j to %s', async (persona, altered, decision, status, code) => {
    const { as, openGate, decide } = await startTestServer();
    const gate = await openGate();
    expect(await decide(persona, { ...gate, ...altered }, decision)).toMatchObject({
      status,
      body: { code },
    });
    expect(await as('agent').read(`/gates/${gate.id}`)).toEqual(gate);
  });

  it('lets nobody decide their own request', async () => {
    const { as, openCase, decide } = await startTestServer();
    const gate = await as('lead').run(`/cases/${(await openCase()).id}/gates`, { packet: { title: 'Mine' } });
    const { body } = await decide('lead', gate);
    expect(body.code).toBe('own_request');
    expect(body.holders.map(({ id }) => id).sort()).toEqual(['approver', 'approver2']);
    expect(await inboxIds(as('lead'))).toEqual([]);
  });

  it('counts distinct approvers', async () => {
    const { as, openGate, decide } = await startTestServer();
    const { body: half } = await decide('approver', await openGate({ approvals_required: 2 }));
    expect(half.state).toBe('open');
    expect([await inboxIds(as('approver')), await inboxIds(as('approver2'))]).toEqual([[], [half.id]]);
    expect((await decide('approver', half)).body.code).toBe('already_approved');
    expect((await decide('approver2', half)).body.state).toBe('approved');
    expect((await decide('lead', half)).body.detail).toMatch('Tomas Lindqvist and Amara Okafor have already');
  });

  it('keeps a decision to its own gate, even when another has the same packet', async () => {
    const { as, openGate, decide } = await startTestServer();
    const first = await openGate();
    await decide('approver', first);
    const second = await openGate({}, first.case_id);
    expect(await as('agent').read(`/gates/${second.id}`)).toMatchObject({
      state: 'open',
      artefact_hash: first.artefact_hash,
      decisions: [],
    });
  });
});

describe('revising', () => {
  it('supersedes the old gate, tells its agent, and starts again from no approvals', async () => {
    const { as, openGate, decide } = await startTestServer();
    const { body: old } = await decide('approver', await openGate({ approvals_required: 2 }));
    const waiting = as('agent').read(`/gates/${old.id}?wait=50`);
    const packet = { title: 'Correct two premiums' };
    const revised = await as('agent').run(`/gates/${old.id}/revise`, {
      row_version: old.row_version,
      packet,
    });

    expect(revised).toMatchObject({
      supersedes: old.id,
      decisions: [],
      approvals_required: 2,
      artefact_hash: hashJson(packet),
    });
    expect(await waiting).toMatchObject({ state: 'superseded', superseded_by: revised.id });
    expect((await decide('approver2', old)).body.detail).toContain(`superseded by ${revised.id}`);
    expect(await inboxIds(as('approver'))).toEqual([revised.id]);
  });

  it('is for the requester, and never for an approved gate', async () => {
    const { as, openGate, decide } = await startTestServer();
    const gate = await openGate();
    const revise = (persona, row_version) =>
      as(persona).post(`/gates/${gate.id}/revise`, { row_version, packet: { title: 'Other' } });
    expect((await revise('dev-agent', 1)).body.code).toBe('not_assigned');
    expect((await revise('engineer', 1)).body.code).toBe('not_requester');
    await decide('approver', gate);
    expect((await revise('agent', 2)).body.code).toBe('gate_not_open');
  });
});

describe('every wait has an end', () => {
  it('expires a gate, which can then never be approved', async () => {
    const { as, openGate, decide, advanceClock, records } = await startTestServer();
    const gate = await openGate({ expires_in_s: 600 });
    const waiting = as('agent').read(`/gates/${gate.id}?wait=50`);
    await advanceClock(601);
    expect(await waiting).toMatchObject({ state: 'expired', end_reason: null });
    expect((await decide('approver', await waiting)).body.detail).toContain('expired');
    expect((await records()).filter(({ kind }) => kind === 'gate.expired')).toHaveLength(1);
    expect(await inboxIds(as('approver'))).toEqual([]);
  });

  it('ends the gates of a cancelled case', async () => {
    const { as, openGate, act, decide } = await startTestServer();
    const gate = await openGate();
    await act(gate.case_id, 'cancel', { reason: 'Duplicate' });
    expect(await as('agent').read(`/gates/${gate.id}`)).toMatchObject({
      state: 'expired',
      end_reason: 'Its case was cancelled.',
    });
    expect((await decide('approver', gate)).body.detail).toBe(
      `${gate.id} was withdrawn. Its case was cancelled.`,
    );
  });

  it("ends a retired agent's gates, and nobody else's", async () => {
    const { as, openGate } = await startTestServer();
    const gate = await openGate();
    const others = await as('lead').run(`/cases/${gate.case_id}/gates`, { packet: { title: 'Mine' } });
    const { row_version } = await as('admin').read('/control/register/agent');
    await as('admin').run('/control/register/agent/actions', { action: 'retire', row_version });
    expect(await as('approver').read(`/gates/${gate.id}`)).toMatchObject({
      state: 'expired',
      end_reason: 'Your agent, who asked for it, was retired.',
    });
    expect(await inboxIds(as('approver'))).toEqual([others.id]);
  });

  it('answers a long poll that runs out with the open gate', async () => {
    const { as, openGate } = await startTestServer();
    expect((await as('agent').read(`/gates/${(await openGate()).id}?wait=1`)).state).toBe('open');
  });
});

it('pages the Inbox by risk and deadline', async () => {
  const { as, openGate } = await startTestServer();
  const low = await openGate({ packet: { title: 'a', risk: 'low' } });
  const high = await openGate({ packet: { title: 'b', risk: ' High' } });
  const closing = await openGate({ packet: { title: 'c', risk: 'low' }, expires_in_s: 600 });
  const first = await as('approver').read('/inbox?limit=2');
  const second = await as('approver').read(`/inbox?limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual([closing.id, high.id, low.id]);
  expect([first.total, second.next]).toEqual([3, null]);
});
