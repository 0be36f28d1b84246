import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { checkContract } from '#contracts/check.ts';
import { readFixture } from '#contracts/fixtures.ts';
import { judgeClaim } from '#core/claims/verdict.ts';
import { policyEdit } from '#mock/policy-edit.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { DEFAULT_MANIFESTS, putManifest } from '#server/work/journeys/manifests.ts';

const PAST = '2020-01-01T00:00:00Z';
const premiumIs = (premium, fields = {}) => ({
  connector: 'policy-db',
  table: 'policies',
  where: [{ column: 'id', is: '=', value: 1040 }],
  rows: [{ premium }],
  ...fields,
});
const testRun = (exit_code) => ({
  check_type: 'test_run',
  target: 'npm test',
  expected: 0,
  observed_value: exit_code,
});
const codes = ({ remarks }) => remarks.map(({ code }) => code);

async function start(type = { case_type: 'data-fix' }) {
  const server = await startTestServer();
  const { as, decide, dataDir, services } = server;
  const agent = as('support-agent');
  const { id } = await agent.run('/cases', { module: 'support', title: 'Premium is wrong', ...type });
  const settled = async (claim) => (
    await services.jobs.idle(),
    as('auditor').read(`/claims/${claim.id}?wait=20`)
  );
  async function approve(write) {
    await decide('approver', await as('approver').read(`/gates/${write.gate_id}`));
    return agent.read(`/writes/${write.id}?wait=20`);
  }
  return {
    ...server,
    id,
    agent,
    settled,
    approve,
    close: () => server.act(id, 'close'),
    claim: async (body = {}) =>
      settled(await agent.run(`/cases/${id}/claims`, { claimed_outcome: 'Done', ...body })),
    write: async (premium, caseId = id) =>
      approve(
        await agent.run(`/cases/${caseId}/writes`, {
          title: 'Fix',
          why: 'Wrong',
          shape: policyEdit('Fix', [1040, 1043], { premium }),
        }),
      ),
    setPremiumDirectly(premium) {
      const target = new Database(join(dataDir, 'targets', 'policies.db'));
      target.prepare('update policies set premium = ? where id = 1040').run(premium);
      target.close();
    },
  };
}

describe('a governed write', () => {
  it('is read back from a bare claim, which then exports and lets the case close', async () => {
    const { as, write, claim, close, records } = await start();
    const { id: writeId } = await write('412.50');
    expect((await close()).body).toMatchObject({
      code: 'verdict_blocks',
      detail: expect.stringContaining('No claim'),
    });

    const decided = await claim();
    const rows = { 'policies (id 1040)': { premium: '412.50' }, 'policies (id 1043)': { premium: '412.50' } };
    expect(decided).toMatchObject({
      state: 'verified',
      remarks: [],
      mutations: [{ id: writeId, governed: true }],
      evidence: [{ source: 'read_back', covers: [writeId], expected: rows, observed_value: rows }],
    });
    const exported = await as('auditor').read(`/claims/${decided.id}/export`);
    expect(checkContract('completion-claim', exported)).toEqual([]);
    expect(judgeClaim(exported, exported.verdict.decided_at).verdict).toEqual(exported.verdict);
    expect((await records()).filter(({ kind }) => kind === 'claim.decided')).toMatchObject([
      { action: { actual: 'verified' }, lineage: { agent_id: 'support-agent' }, actor: { id: 'system' } },
    ]);
    expect((await close()).status).toBe(200);
  });

  it('refutes the claim once its rows differ, whatever the agent says or an approver wishes', async () => {
    const { id, as, agent, write, claim, close, setPremiumDirectly } = await start();
    const { id: writeId } = await write('412.50');
    const first = await claim();
    setPremiumDirectly('9.99');
    expect((await as('engineer').run(`/claims/${first.id}/check`, {})).state).toBe('refuted');
    expect((await agent.read(`/cases/${id}/cards?kind=verdict`)).items).toMatchObject([
      { payload: { previous: 'verified', state: 'refuted' } },
    ]);

    const covering = await agent.post(`/cases/${id}/claims`, {
      claimed_outcome: 'Done',
      checks: [premiumIs('9.99', { covers: [writeId] })],
    });
    expect([covering.status, covering.body.errors[0].rule]).toEqual([422, 'cannot_cover']);
    const second = await claim({
      mutations: [{ id: writeId, kind: 'other', target: 'nothing', at: '2999-01-01T00:00:00Z' }],
      checks: [premiumIs('9.99')],
    });
    expect(second).toMatchObject({
      state: 'refuted',
      mutations: [{ id: writeId, target: 'policy-db policies' }],
    });
    const evidence_id = second.evidence.find(({ passes }) => !passes).id;
    const aside = await as('approver').post(`/claims/${second.id}/set-aside`, {
      row_version: second.row_version,
      evidence_id,
      reason: 'Please',
    });
    expect(aside.body.code).toBe('read_back_stands');
    expect((await close()).body.code).toBe('verdict_blocks');
    expect((await agent.post(`/claims/${first.id}/check`, {})).body.code).toBe('claim_superseded');
  });

  it('takes the verdict with it when reverted, and is left out of a later claim', async () => {
    const { as, write, claim, approve, settled, close } = await start();
    const { id, row_version } = await write('412.50');
    const first = await claim();
    await approve(await as('engineer').run(`/writes/${id}/revert`, { row_version, reason: 'Too low' }));
    const after = await settled(first);
    expect([after.state, codes(after), after.evidence]).toEqual(['unverified', ['reverted'], []]);
    expect((await close()).status).toBe(409);

    const again = await write('450.00');
    expect(await claim()).toMatchObject({ state: 'verified', remarks: [], mutations: [{ id: again.id }] });
  });

  it('is remarked on when it follows the claim, on this case or another', async () => {
    const { agent, write, claim, settled } = await start();
    await write('412.50');
    const first = await claim();
    await write('420.00');
    const after = await settled(first);
    expect([after.state, codes(after), after.mutations.length]).toEqual(['verified', ['later_write'], 2]);

    const other = await agent.run('/cases', { module: 'support', case_type: 'data-fix', title: 'Again' });
    const overwriter = await write('430.00', other.id);
    const last = await settled(first);
    expect(last.state).toBe('verified');
    expect(last.remarks).toContainEqual({
      code: 'overwritten',
      message: expect.stringContaining(`${overwriter.id}, on ${other.id}`),
    });
  });

  it('stays unverified while its connector may not verify, whatever else passes', async () => {
    const { as, write, claim } = await start({ case_type: 'data-fix' });
    await write('412.50');
    const { row_version, settings } = (await as('admin').read('/control/connectors')).items.find(
      ({ id }) => id === 'policy-db',
    );
    await as('admin').run('/control/connectors/policy-db', {
      row_version,
      settings: { ...settings, operations: ['read', 'update'] },
    });
    const decided = await claim({ checks: [{ connector: 'letters', path: '/health' }] });
    expect([decided.state, codes(decided)]).toEqual(['unverified', ['not_checked']]);
  });
});

describe("the agent's say", () => {
  it("is only its own word in a whole v0.1 document, under the case type's policy", async () => {
    const { claim } = await start();
    const decided = await claim({
      ...readFixture('completion-claim', 'valid'),
      policy: { requires: [] },
      verdict: 'verified',
    });
    expect(decided).toMatchObject({
      state: 'unverified',
      policy: { on_unverified: 'block' },
      evidence: [{ source: 'claimant', by: { id: 'support-agent' }, counts: false }],
    });
  });

  it('cannot shed a failed check or a declared change by claiming again', async () => {
    const { as, claim, settled, setPremiumDirectly } = await start();
    const edit = { id: 'edit', kind: 'state_write', target: 'policy 1040', at: PAST };
    expect(
      (await claim({ mutations: [edit], checks: [premiumIs('412.50', { covers: ['edit'] })] })).state,
    ).toBe('refuted');
    const second = await claim({ checks: [premiumIs('4125.00')] });
    expect(second).toMatchObject({ state: 'refuted', mutations: [{ id: 'edit' }] });

    setPremiumDirectly('412.50');
    const fixed = await as('engineer').run(`/claims/${second.id}/check`, {});
    const mistaken = fixed.evidence.filter(({ passes }) => !passes);
    expect(mistaken).toMatchObject([{ expected: [{ premium: '4125.00' }] }]);
    const body = {
      row_version: fixed.row_version,
      evidence_id: mistaken[0].id,
      reason: 'It expects the old premium.',
    };
    expect((await as('support-agent').post(`/claims/${second.id}/set-aside`, body)).status).toBe(403);
    const after = await settled(await as('approver').run(`/claims/${second.id}/set-aside`, body));
    expect([after.state, codes(after)]).toEqual(['verified', ['agent_chosen', 'set_aside']]);
  });

  it('reaches no further than the agent does', async () => {
    const { id, as, agent, claim, services } = await start();
    const decided = await claim({ checks: [premiumIs('4125.00')] });
    const refusal = async (check) =>
      (await agent.post(`/cases/${id}/claims`, { claimed_outcome: '', checks: [check] })).body;
    expect(await refusal(premiumIs('1', { table: 'sqlite_schema' }))).toMatchObject({
      status: 403,
      detail: expect.stringContaining('may not touch'),
    });
    expect((await refusal(premiumIs('1', { connector: 'nowhere' }))).code).toBe('check_refused');

    await services.store.write((db) =>
      db
        .updateTable('register_entries')
        .set({ connectors: '["letters"]' })
        .where('id', '=', 'support-agent')
        .execute(),
    );
    expect((await refusal(premiumIs('1'))).detail).toMatch(/register does not let/);
    const seen = await agent.run(`/claims/${decided.id}/check`, {});
    expect([codes(seen)[0], seen.evidence]).toMatchObject([
      'not_checked',
      [{ withheld: true, observed_value: null }],
    ]);
    expect((await as('engineer').read(`/claims/${decided.id}`)).evidence[0].observed_value).toEqual([
      { premium: '4125.00' },
    ]);
  });
});

it("takes a verifier's test runs, of which a failure stands until the same suite passes", async () => {
  const { id, as, agent, claim, settled, close, listen } = await start({
    module: 'development',
    case_type: 'defect',
  });
  const { events } = await listen('engineer', `case:${id}`);
  const edit = (name, at) => ({ mutations: [{ id: name, kind: 'file_change', target: 'refund.ts', at }] });
  expect((await agent.post(`/cases/${id}/evidence`, testRun(0))).status).toBe(403);
  await as('verifier').run(`/cases/${id}/evidence`, testRun(1));
  expect((await claim(edit('first', PAST))).state).toBe('refuted');
  const second = await claim(edit('second', '2999-01-01T00:00:00Z'));
  await as('verifier').run(`/cases/${id}/evidence`, { ...testRun(0), target: 'npm run lint' });
  expect((await settled(second)).state).toBe('refuted');

  await as('verifier').run(`/cases/${id}/evidence`, testRun(0));
  expect((await settled(second)).state).toBe('verified');
  expect((await close()).status).toBe(200);
  await as('verifier').run(`/cases/${id}/evidence`, testRun(1));
  expect((await settled(second)).state).toBe('refuted');
  await expect
    .poll(() => events)
    .toContainEqual(expect.objectContaining({ kind: 'claim.decided', claim_id: second.id }));
});

it("computes the verdicts of the mock's stories", async () => {
  const { as, records } = await startTestServer({
    stories: ['refuted-claim', 'own-word', 'verified-work-0', 'verified-work-1', 'verified-work-2'],
  });
  const verdicts = (await records()).filter(({ kind }) => kind === 'claim.decided');
  expect(verdicts.map(({ action }) => action.actual)).toEqual([
    'verified',
    'verified',
    'verified',
    'unverified',
    'refuted',
  ]);
  const refuted = await as('auditor').read(`/claims/${verdicts.at(-1).target.id}`);
  expect(refuted.evidence.find(({ passes }) => !passes).observed_value).toContainEqual({
    number: 'HM-1039',
    status: 'active',
  });
});

describe('an honest verdict', () => {
  const edit = { id: 'edit', kind: 'state_write', target: 'policy 1040', at: PAST };
  const isGone = (value) =>
    premiumIs('', { where: [{ column: 'id', is: '=', value }], rows: [], covers: ['edit'] });

  it('is not earned by a check of something else, or of a row that never was', async () => {
    const { claim, setPremiumDirectly } = await start();
    setPremiumDirectly('412.50');
    const empty = await claim({ checks: [{ ...isGone(99999), covers: [] }] });
    expect(empty).toMatchObject({
      state: 'unverified',
      evidence: [{ counts: false, passes: true, why_not: [{ code: 'could_not_fail' }] }],
    });
    const elsewhere = await claim({
      mutations: [{ ...edit, target: 'cover 7' }],
      checks: [premiumIs('412.50', { covers: ['edit'] })],
    });
    expect([elsewhere.state, codes(elsewhere)]).toEqual(['unverified', ['not_covered']]);
  });

  it('counts an empty result for a row that a read had found, and says who chose the check', async () => {
    const { claim, agent, id, dataDir, write, as } = await start();
    const { connector, table, where } = isGone(1001);
    await agent.run(`/cases/${id}/reads`, { connector, query: { table, where } });
    const target = new Database(join(dataDir, 'targets', 'policies.db'));
    target.exec('delete from covers where policy_id = 1001; delete from policies where id = 1001').close();
    const wanted = { mutations: [{ ...edit, target: 'policy 1001' }], checks: [isGone(1001)] };
    expect(await claim(wanted)).toMatchObject({ state: 'verified', chosen_by: 'agent' });
    await write('412.50');
    expect(await claim(wanted)).toMatchObject({ state: 'verified', chosen_by: 'both' });
    expect((await as('auditor').read(`/cases/${id}/verdict`)).claim.chosen_by).toBe('both');
  });

  it('takes no check of the agent’s choosing where the case type says so, unless it fails', async () => {
    const { services, as, settled, setPremiumDirectly } = await start();
    const manifest = structuredClone(DEFAULT_MANIFESTS.support);
    manifest.case_types[0].needs_checks_by_others = true;
    await transact(services, SYSTEM, (change) => putManifest(change, manifest));
    const { id } = await as('agent').run('/cases', { module: 'support', title: 'Strict' });
    const claim = async (premium) =>
      settled(
        await as('agent').run(`/cases/${id}/claims`, {
          claimed_outcome: 'Done',
          checks: [premiumIs(premium)],
        }),
      );
    setPremiumDirectly('412.50');
    expect(await claim('412.50')).toMatchObject({
      state: 'unverified',
      evidence: [{ why_not: [{ code: 'agent_chosen' }] }],
    });
    expect((await claim('1.00')).state).toBe('refuted');
  });

  it('cannot be escaped through a module or a type that the register does not allow', async () => {
    const { as } = await start();
    const limit = async (terms) =>
      as('admin').run('/control/register/agent', {
        row_version: (await as('admin').read('/control/register/agent')).row_version,
        ...terms,
      });
    const open = async (fields) =>
      (await as('agent').post('/cases', { title: 'T', module: 'support', ...fields })).body;
    await limit({ modules: ['support'], case_types: ['data-fix'] });
    expect(await open({})).toMatchObject({
      code: 'case_not_allowed',
      detail: 'The register lets you open only cases in support, of the type data-fix.',
    });
    expect((await open({ case_type: 'data-fix' })).state).toBe('open');
    expect(await limit({ case_types: [] })).not.toHaveProperty('case_types');
    expect([(await open({})).state, (await open({ module: 'development' })).code]).toEqual([
      'open',
      'case_not_allowed',
    ]);
  });
});
