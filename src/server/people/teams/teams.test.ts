import { expect, it } from 'vitest';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { startWriteServer } from '#server/change/writes/testing/write-server.ts';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import { proofSteps } from '#server/oversight/proof/testing/proof-server.ts';
import { teamSteps } from './testing/teams.ts';

async function start() {
  const server = await startWriteServer();
  const fix = (id = 1040) =>
    server.as('agent').run(`/cases/${server.caseId}/writes`, {
      title: 'Fix',
      why: 'Wrong',
      connector: 'policy-db',
      sql: `UPDATE policies SET premium = '412.50' WHERE id = ${id}`,
    });
  return { ...server, ...teamSteps(server), ...proofSteps(server), fix };
}

it('sends a gate to the owner of its connector, else of its case, else of its module, else to everyone', async () => {
  const { addTeam, readersOf, openGate, caseId, act, fix, as } = await start();
  const asked = async () => readersOf((await openGate({}, caseId)).id);
  expect(await asked()).toEqual(['approver', 'approver2', 'lead']);
  await addTeam('desk', ['lead', 'engineer'], { modules: ['support'] });
  expect(await asked()).toEqual(['lead']);
  await addTeam('motor', ['approver2']);
  expect((await act(caseId, 'assign', { team_id: 'motor' })).body.team).toEqual({
    id: 'motor',
    name: 'Motor',
  });
  expect(await asked()).toEqual(['approver2']);
  expect((await as('engineer').read('/cases?team_id=motor')).items).toMatchObject([{ id: caseId }]);
  await addTeam('payments', ['approver'], { connectors: ['policy-db'] });
  expect(await readersOf((await fix()).gate_id)).toEqual(['approver']);
  expect((await openGate({ role: 'admin' }, caseId)).teams).toBeUndefined();
});

it("takes a rule's teams in turn, refuses anyone else, and tells it in the proof", async () => {
  const { addTeam, putRule, fix, readersOf, decideGate, outcomeOf, reportOn, caseId, as } = await start();
  await addTeam('payments', ['approver', 'lead']);
  const security = await addTeam('security', ['lead']);
  await putRule('gate', { teams: ['payments', 'security'] });
  const write = await fix();
  // Security has nobody else, so its one member is kept for its turn.
  expect(await readersOf(write.gate_id)).toEqual(['approver']);
  for (const persona of ['lead', 'approver2'])
    expect(await decideGate(write.gate_id, 'reject', persona)).toMatchObject({
      status: 403,
      body: { code: 'not_your_turn', holders: [{ id: 'approver' }] },
    });
  expect((await decideGate(write.gate_id)).body).toMatchObject({
    state: 'open',
    turn: { team: { id: 'security' } },
  });
  expect(await readersOf(write.gate_id)).toEqual(['lead']);
  await decideGate(write.gate_id, 'approve', 'lead');
  expect((await outcomeOf(write)).state).toBe('committed');
  expect((await reportOn(caseId)).story.map(({ text }) => text)).toContain(
    `Tomas Lindqvist approved ${write.gate_id} for the team payments.`,
  );
  expect(
    (await as('admin').post('/control/teams/security/remove', { row_version: security.row_version })).body
      .code,
  ).toBe('team_in_use');
});

it('runs nothing that was approved before a rule came to name a team', async () => {
  const { addTeam, putRule, fix, decideGate, outcomeOf } = await start();
  const write = await fix();
  await addTeam('security', ['lead']);
  await putRule('gate', { teams: ['security'] });
  await decideGate(write.gate_id);
  expect(await outcomeOf(write)).toMatchObject({
    state: 'refused',
    reason: 'Policy now asks for the team security, which was not asked.',
  });
});

it("gives a batch to its connector's team", async () => {
  const { addTeam, approveShape, putRule, propose, readersOf, as } = await start();
  const { shape } = await approveShape(settingShape('policies', 'premium'));
  await addTeam('payments', ['approver2'], { connectors: ['policy-db'] });
  await putRule('hold');
  const { batch_id } = await propose(shape.name, { id: 1040, value: '1.00' });
  expect(await readersOf(batch_id)).toEqual(['approver2']);
  const { row_version, artefact_hash } = await as('approver').read(`/inbox/${batch_id}`);
  const release = (persona) =>
    as(persona).post(`/inbox/${batch_id}/decide`, { decision: 'approve', row_version, artefact_hash });
  expect([(await release('approver')).status, (await release('approver2')).status]).toEqual([403, 200]);
});

it('chases a gate, then opens it to the fallback, and leaves a decision that was begun valid', async () => {
  const { addTeam, openGate, readersOf, advanceClock, as, decide, records } = await start();
  await addTeam('duty', ['approver2']);
  await addTeam('desk', ['approver'], {
    modules: ['support'],
    chase_after_hours: 1,
    fallback: { team: 'duty', after_hours: 4 },
  });
  const gate = await openGate();
  await advanceClock(3700);
  expect(await as('approver').read(`/inbox/${gate.id}`)).toMatchObject({
    urgent: true,
    turn: { chased: true, reach: 'team' },
  });
  expect(await readersOf(gate.id)).toEqual(['approver']);
  await advanceClock(3 * 3600);
  expect(await readersOf(gate.id)).toEqual(['approver', 'approver2']);
  expect((await decide('approver2', gate)).body.state).toBe('approved');
  const own = (await records()).filter(({ target }) => target.id === gate.id);
  expect(own.map(({ action }) => action.actual)).toEqual(['open', 'chase', 'fall_back', 'approved']);
  expect(own.at(-1).lineage).toMatchObject({ team_id: 'desk', reach: 'fallback' });
});

it('lets a stand-in fill one place, until the absence ends, and names both', async () => {
  const { addTeam, goAway, openGate, readersOf, decideGate, advanceClock, reportOn } = await start();
  await addTeam('desk', ['approver', 'lead'], { modules: ['support'] });
  const [gate, later] = [await openGate({ approvals_required: 2 }), await openGate()];
  await goAway('approver', 'approver2');
  expect((await decideGate(gate.id, 'approve', 'approver2')).body.decisions).toMatchObject([
    { by: { id: 'approver2' }, stands_in_for: { id: 'approver' } },
  ]);
  expect((await decideGate(gate.id, 'approve', 'approver')).body.code).toBe('not_your_turn');
  expect(await readersOf(gate.id)).toEqual(['lead']);
  expect((await reportOn(gate.case_id)).story.at(-1).text).toBe(
    `Amara Okafor approved ${gate.id} for the team desk, standing in for Tomas Lindqvist.`,
  );
  expect(await readersOf(later.id)).toEqual(['approver', 'approver2', 'lead']);
  await advanceClock(4 * 86_400);
  expect(await readersOf(later.id)).toEqual(['approver', 'lead']);
});

it("keeps a person's own request from their stand-in, and from them as a stand-in", async () => {
  const { addTeam, goAway, readersOf, as, caseId } = await start();
  await addTeam('desk', ['lead', 'approver'], { modules: ['support'] });
  await goAway('lead', 'approver2');
  await goAway('approver', 'lead');
  const gate = await as('lead').run(`/cases/${caseId}/gates`, { packet: { title: 'Mine' } });
  expect(await readersOf(gate.id)).toEqual(['approver']);
});

it('follows an edit, a disabled member and a removal, so that someone can always decide', async () => {
  const { addTeam, openGate, readersOf, as, decide } = await start();
  const { terms } = await addTeam('desk', ['approver'], { modules: ['support'] });
  const gate = await openGate();
  await as('admin').run('/control/teams/desk', {
    row_version: 1,
    terms: { ...terms, members: ['approver2'] },
  });
  expect(await readersOf(gate.id)).toEqual(['approver2']);
  expect((await as('admin').post('/control/teams/desk', { row_version: 1, terms })).body.code).toBe(
    'stale_version',
  );
  await as('admin').run('/control/roles/approver2/access', {
    row_version: (await as('admin').read('/control/roles/approver2')).row_version,
    disabled: true,
  });
  expect((await as('lead').read(`/gates/${gate.id}`)).turn).toMatchObject({
    reach: 'anyone',
    deciders: { length: 2 },
  });
  await as('admin').run('/control/teams/desk/remove', { row_version: 2 });
  expect((await decide('lead', gate)).body.state).toBe('approved');
});

it('refuses terms and stand-ins that could not work, with the cause', async () => {
  const { addTeam, goAway, as } = await start();
  await addTeam('desk', [], { modules: ['support'] });
  for (const [terms, cause] of [
    [{ members: ['customer'] }, 'not on the staff'],
    [{ members: ['agent'] }, 'not on the staff'],
    [{ modules: ['support'] }, 'which Desk owns'],
    [{ connectors: ['nowhere'] }, 'does not exist'],
    [{ fallback: { team: 'other', after_hours: 1 } }, 'another team'],
    [{ chase_after_hours: 2, fallback: { team: 'desk', after_hours: 1 } }, 'later than the reminder'],
  ])
    expect(
      (
        await as('admin').post('/control/teams', {
          id: 'other',
          terms: { name: 'Other', members: [], ...terms },
        })
      ).body.detail,
    ).toContain(cause);
  for (const [standIn, days] of [
    ['approver', 1],
    ['engineer', 1],
    ['lead', -1],
    ['lead', 400],
  ])
    expect((await goAway('approver', standIn, days)).status).toBe(422);
});

it("brings an approver's question to the waiting agent, and its answer back, while the gate stays open", async () => {
  const { fix, as, decide, outcomeOf } = await start();
  const write = await fix();
  const path = `/gates/${write.gate_id}`;
  const shown = await as('approver').read(path);
  await as('approver2').run(`${path}/comments`, { text: 'Looks right to me.' });
  await as('approver').run(`${path}/comments`, { text: 'Why 412.50?', asks: true });
  expect(await as('agent').read(`/writes/${write.id}`)).toMatchObject({
    state: 'gated',
    questions: [{ text: 'Why 412.50?' }],
  });

  await as('agent').run(`${path}/comments`, { text: 'It is in the schedule.' });
  expect((await as('agent').read(path)).questions).toBeUndefined();
  const notices = async () =>
    (await as('approver').read('/inbox')).items.flatMap(({ notice }) => notice?.text ?? []);
  expect(await notices()).toEqual(['It is in the schedule.']);
  expect((await as('auditor').read(`${path}/comments`)).items.map(({ by }) => by.id)).toEqual([
    'approver2',
    'approver',
    'agent',
  ]);

  await decide('approver', shown);
  expect((await outcomeOf(write)).state).toBe('committed');
  expect(await notices()).toEqual([]);
  expect((await as('approver').post(`${path}/comments`, { text: 'Late' })).body.code).toBe('gate_not_open');
});

it('adds a module in which cases open and are counted, and retires one without losing a request', async () => {
  const { as, openCase, act, caseId, services } = await start();
  await as('admin').run('/control/modules', { module: 'place', title: 'Placements' });
  const { id } = await openCase({ module: 'place' });
  await act(id, 'close');
  expect((await as('engineer').read('/cases?module=place')).items).toMatchObject([
    { id, stage: { key: 'work' } },
  ]);
  expect((await as('engineer').read('/metrics/records?measure=case_opened&module=place')).items).toHaveLength(
    1,
  );
  expect((await as('engineer').get('/metrics')).status).toBe(200);
  await services.jobs.settle();
  expect((await as('engineer').read('/studio/artefacts?kind=module_manifest&key=place')).items).toHaveLength(
    1,
  );
  for (const path of ['/cases', '/metrics', '/control/audit'])
    expect((await as('auditor').get(`${path}?module=plaice`)).status).toBe(400);

  const retire = (module) => as('admin').post(`/control/modules/${module}`, { retired: true });
  for (const module of ['support', 'configuration', 'development']) await retire(module);
  expect((await retire('place')).body.code).toBe('last_module');
  expect((await as('agent').post('/cases', { module: 'support', title: 'New' })).body.code).toBe(
    'module_retired',
  );
  expect((await act(caseId, 'pause')).status).toBe(200);
  expect((await as('engineer').read(`/cases/${(await requestSteps({ as })).caseId}`)).module).toBe('place');
});
