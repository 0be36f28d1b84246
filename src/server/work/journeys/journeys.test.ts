import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkContract } from '#contracts/check.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { DEFAULT_MANIFESTS, putManifest } from './manifests.ts';

const fixture = (name) => JSON.parse(readFileSync(`contracts/fixtures/${name}.valid.json`, 'utf8'));

it.each(Object.entries(DEFAULT_MANIFESTS))('has a sound default manifest for %s', (module, manifest) => {
  expect(checkContract('module-manifest', manifest)).toEqual([]);
  expect([manifest.module, manifest.case_types[0].key]).toEqual([module, 'general']);
});

it('leaves a stage only with its papers, and an approval of them as they stand', async () => {
  const { as, openCase, openGate, decide, records } = await startTestServer();
  const { id } = await openCase({ module: 'development' });
  const store = (contract, edits) =>
    as('agent').run(`/cases/${id}/papers`, { contract, document: { ...fixture(contract), ...edits } });
  const review = () => openGate({ key: 'brief_review' }, id);
  async function enter(stage, from) {
    const { body } = await as('agent').post(`/cases/${id}/stage`, { stage, from });
    return body.stage ?? body.errors?.map(({ rule }) => rule).join() ?? body.code;
  }

  await as('agent').run(`/cases/${id}/papers`, {
    key: 'branches',
    markdown: 'The right key, with no contract',
  });
  expect(await enter('design')).toBe('paper_missing');
  await store('branch-set');
  expect([await enter('release'), await enter('design', 'build')]).toEqual(['not_next_stage', 'stale_stage']);
  expect([await enter('design'), await enter('build')]).toEqual(['design', 'paper_missing,gate_missing']);

  await decide('approver', await review());
  await store('brief');
  expect(await enter('build')).toBe('gate_outdated');
  const refused = await review();
  expect(await enter('build')).toBe('gate_waiting');
  await decide('approver', refused, 'reject', 'Wrong seam');
  expect(await enter('build')).toBe('gate_refused');
  await decide('approver', await review());
  await store('brief', { title: 'Changed after approval' });
  expect(await enter('build')).toBe('gate_outdated');
  await decide('approver', await review());
  expect(await enter('build')).toBe('build');

  const states = async () =>
    (await as('auditor').read(`/cases/${id}/journey`)).stages.map(({ state }) => state);
  expect(await states()).toEqual(['done', 'done', 'current', 'ahead', 'ahead']);
  expect([await enter('design'), await enter('build')]).toEqual(['design', 'gate_outdated']);
  expect(await states()).toEqual(['done', 'current', 'ahead', 'ahead', 'ahead']);
  expect((await as('auditor').read('/cases')).items[0].stage).toEqual({
    key: 'design',
    name: 'Design',
    position: 2,
    of: 5,
  });
  const moves = (await records()).filter(({ kind }) => kind === 'case.stage_entered');
  expect(moves.map(({ lineage }) => lineage.stage)).toEqual(['design', 'build', 'design']);
});

it('keeps a running case on its manifest, and holds new ones to the next', async () => {
  const { as, openCase, act, services } = await startTestServer();
  const running = await openCase();
  const next = structuredClone({ ...DEFAULT_MANIFESTS.support, version: 2 });
  next.stages[0].name = 'Triage';
  next.gates[0].approvals = 2;
  await transact(services, SYSTEM, (change) => putManifest(change, next));
  const later = await openCase();

  expect((await as('agent').read(`/cases/${running.id}`)).stage.name).toBe('Intake');
  expect(later).toMatchObject({ case_type: 'general', stage: { name: 'Triage' } });
  async function gate({ id }, fields) {
    const { body } = await as('agent').post(`/cases/${id}/gates`, {
      key: 'solution_review',
      packet: { title: 'x' },
      ...fields,
    });
    return body.state ?? body.errors[0].pointer;
  }
  expect([await gate(running), await gate(running, { role: 'admin' })]).toEqual(['open', '/role']);
  expect([await gate(later), await gate(later, { approvals_required: 2 })]).toEqual([
    '/approvals_required',
    'open',
  ]);
  expect((await act(running.id, 'close')).body.state).toBe('closed');

  const misspelt = await as('agent').post('/cases', { module: 'support', title: 'x', case_type: 'datafix' });
  expect(misspelt.body.detail).toContain('general, data-fix, incident or question');
});

it('shows obligations, which may cite only records of their own case', async () => {
  const { as, openCase } = await startTestServer();
  const { id } = await openCase({ module: 'configuration' });
  const document = { ...fixture('execution-obligations'), case_id: id };
  const store = async (edits) =>
    (
      await as('agent').post(`/cases/${id}/papers`, {
        contract: 'execution-obligations',
        document: { ...document, ...edits },
      })
    ).body;

  expect((await store({ case_id: 'CS-999' })).code).toBe('wrong_case');
  expect((await store()).errors).toMatchObject([
    { pointer: '/effects/0/write_id', rule: 'unknown_reference' },
  ]);
  const paper = await store({ effects: [], restorations: [] });
  const { obligations } = await as('engineer').read(`/cases/${id}/journey`);
  expect(obligations).toMatchObject({ paper_id: paper.id, document: { steps: document.steps } });
});
