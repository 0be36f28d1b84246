import { expect, it } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { COVER_CHECK, COVER_CHECK_CASES, POLICY_CASES, SUPPORT_CASES } from '#mock/studio/artefacts.ts';
import { createServer } from '#server/server.ts';
import { scratchFolder } from '#server/testing/test-server.ts';
import { startStudio } from './testing/studio.ts';

const COVER_EDIT = { connector: 'policy-db', operations: ['update'], tables: ['covers'], rows: 1 };

const withEffect = (policy, id, effect) => ({
  ...policy,
  rules: policy.rules.map((rule) => (rule.id === id ? { ...rule, effect } : rule)),
});

async function startOnPolicy() {
  const studio = await startStudio();
  const { id, published } = await studio.find('policy', 'default');
  const refusal = async (persona, step, fields) => (await studio.post(persona, id, step, fields)).body.code;
  const inbox = async (persona) =>
    (await studio.as(persona).read('/inbox')).items.filter((item) => item.id === id);
  return {
    ...studio,
    id,
    published,
    refusal,
    inbox,
    lenient: withEffect(published.content, 'cover-edits', 'allow'),
  };
}

it('lets no step be skipped, and then takes effect until it is rolled back', async () => {
  const { as, id, published, lenient, refusal, inbox, save, tryIt, evaluate, must, releaseSet, records } =
    await startOnPolicy();
  const effect = async () => (await as('engineer').run('/control/policies/what-if', COVER_EDIT)).effect;
  const refusals = async () => [await refusal('approver', '/approve'), await refusal('admin', '/publish')];

  expect(await refusals()).toEqual(['no_draft', 'no_draft']);
  await save(id, { ...lenient, rules: [{ ...lenient.rules[0], when: 'rows >' }] });
  expect(await refusal('engineer', '/try', { input: COVER_EDIT })).toBe('invalid_draft');
  await save(id, withEffect(lenient, 'keep-policies', 'gate'));
  expect(await refusal('engineer', '/evaluate')).toBe('not_tried');
  expect((await tryIt(id, COVER_EDIT)).steps[0]).toMatchObject({
    before: { effect: 'hold' },
    after: { effect: 'allow' },
  });
  expect(await refusals()).toEqual(['not_evaluated', 'not_evaluated']);
  expect(await refusal('engineer', '/evaluate')).toBe('no_eval_set');

  await releaseSet(POLICY_CASES);
  const failed = await evaluate(id);
  expect(failed.steps.filter(({ result }) => result.verdict !== 'pass')).toMatchObject([
    {
      id: 'delete',
      result: { reasons: ['Effect is "gate", and should be "deny".'] },
      baseline: { verdict: 'pass' },
    },
  ]);
  expect(await refusals()).toEqual(['evaluation_failed', 'evaluation_failed']);
  expect(await inbox('approver')).toEqual([]);

  await save(id, lenient);
  await tryIt(id, COVER_EDIT);
  expect((await evaluate(id)).state).toBe('passed');
  expect(await refusal('admin', '/publish')).toBe('not_approved');
  const [{ row_version, artefact_hash }] = await inbox('approver');
  await as('approver').run(`/inbox/${id}/decide`, { decision: 'approve', row_version, artefact_hash });
  expect(await refusal('approver2', '/approve')).toBe('already_approved');
  expect([await effect(), await inbox('approver2')]).toEqual(['hold', []]);

  await must('admin', id, '/publish');
  expect(await effect()).toBe('allow');
  expect((await records()).findLast(({ kind }) => kind === 'studio.published').hashes.artefact).toBe(
    hashJson(lenient),
  );
  await must('admin', id, '/rollback', { version: published.version, reason: 'Too lenient' });
  expect(await effect()).toBe('hold');
  const [newest, restored] = (await as('auditor').read(`/studio/artefacts/${id}/versions`)).items;
  expect(newest.history.map(({ action }) => action)).toEqual([
    'edited',
    'edited',
    'failed',
    'edited',
    'passed',
    'approved',
    'published',
  ]);
  expect(restored.history.at(-1)).toMatchObject({ action: 'rolled_back', reason: 'Too lenient' });
});

it('lets no try, evaluation or approval serve other content, or another eval set', async () => {
  const { id, lenient, refusal, inbox, read, save, tryIt, evaluate, must, releaseSet } =
    await startOnPolicy();
  const pass = async () => (await tryIt(id, COVER_EDIT), evaluate(id));
  const other = { ...lenient, description: 'Other words' };
  await releaseSet(POLICY_CASES);
  await save(id, lenient);
  await pass();
  const seen = await read(id);

  await save(id, other);
  expect([await inbox('approver'), await refusal('engineer', '/evaluate')]).toEqual([[], 'not_tried']);
  await pass();
  expect(await refusal('approver', '/approve', { artefact_hash: seen.draft.artefact_hash })).toBe(
    'stale_artefact',
  );
  expect(await refusal('approver', '/approve', { row_version: seen.row_version })).toBe('stale_version');
  expect(await refusal('engineer', '', { row_version: seen.row_version, content: lenient })).toBe(
    'stale_version',
  );
  await must('approver', id, '/approve');
  expect(await refusal('admin', '/publish', { artefact_hash: seen.draft.artefact_hash })).toBe(
    'stale_artefact',
  );
  expect((await save(id, other)).draft_stage).toBe('approved');

  await save(id, lenient);
  await save(id, other);
  expect(await refusal('admin', '/publish')).toBe('not_evaluated');
  await pass();
  await must('approver', id, '/approve');
  await releaseSet({
    ...POLICY_CASES,
    key: 'covers',
    cases: [{ id: 'held', input: COVER_EDIT, oracle: { effect: 'hold' } }],
  });
  expect(await refusal('admin', '/publish')).toBe('not_evaluated');
  expect(await evaluate(id)).toMatchObject({ state: 'failed', cases: 6 });
  expect(await refusal('admin', '/rollback', { version: seen.draft_version, reason: 'A way round' })).toBe(
    'never_published',
  );
  await must('engineer', id, '/discard');
  expect(await refusal('admin', '/rollback', { version: seen.draft_version, reason: 'A way round' })).toBe(
    'never_published',
  );
});

it('needs an approver who wrote none of it, and each role for its own step', async () => {
  const { id, lenient, refusal, inbox, save, tryIt, evaluate, must, releaseSet } = await startOnPolicy();
  await releaseSet(POLICY_CASES);
  await save(id, lenient, 'lead');
  await save(id, { ...lenient, description: 'The last word is not the lead’s' });
  await tryIt(id, COVER_EDIT);
  await evaluate(id);

  expect([await inbox('lead'), await refusal('lead', '/approve')]).toEqual([[], 'own_request']);
  for (const [persona, step] of [
    ['engineer', '/approve'],
    ['admin', '/approve'],
    ['agent', '/approve'],
    ['approver', '/publish'],
    ['engineer', '/rollback'],
    ['auditor', '/evaluate'],
    ['agent', ''],
  ])
    expect(await refusal(persona, step), `${persona} ${step}`).toBe('forbidden');
  expect(await refusal('approver', '/approve', { decision: 'request_changes' })).toBe('reason_required');
  await must('approver', id, '/approve', { decision: 'request_changes', reason: 'Keep the batch' });
  expect([await refusal('approver2', '/approve'), await refusal('admin', '/publish')]).toEqual([
    'changes_requested',
    'changes_requested',
  ]);
  expect(await refusal('engineer', '', { content: { ...lenient, name: 'other' } })).toBe('key_fixed');
});

it('publishes an eval set that today’s version fails, but not one that cannot be judged', async () => {
  const { create, tryIt, evaluate, releaseSet } = await startStudio();
  const wish = { id: 'TC 001', input: COVER_EDIT, oracle: { effect: 'allow' } };
  expect((await releaseSet({ ...POLICY_CASES, cases: [wish] })).published_version).toBe(1);
  const id = await create('eval_set', {
    ...POLICY_CASES,
    key: 'typo',
    cases: [wish, { ...wish, id: 'typo', input: { conector: 'x' } }],
  });
  await tryIt(id, { case: 'TC 001' });
  expect((await evaluate(id)).state).toBe('inconclusive');
});

it('gives new cases a published manifest, and leaves running ones theirs', async () => {
  const { as, find, save, release, releaseSet, openCase, must } = await startStudio();
  const { id, published } = await find('module_manifest', 'support');
  const [first, ...rest] = published.content.stages;
  const running = await openCase();
  await releaseSet(SUPPORT_CASES);
  await save(id, { ...published.content, stages: [{ ...first, name: 'Front desk' }, ...rest] });
  expect((await release(id, { case_type: 'incident' })).published.content.version).toBe(2);

  expect((await openCase()).stage.name).toBe('Front desk');
  expect((await as('engineer').read(`/cases/${running.id}`)).stage.name).toBe(first.name);
  await must('admin', id, '/rollback', { version: 1, reason: 'Confusing' });
  expect((await openCase()).stage.name).toBe(first.name);
});

it('refuses to publish what names a missing connector operation or version', async () => {
  const { as, create, tryIt, evaluate, must, post, releaseSet } = await startStudio();
  const operations = COVER_CHECK.operations.with(1, { ...COVER_CHECK.operations[1], operation: 'export' });
  const id = await create('skill_manifest', { ...COVER_CHECK, operations });
  await releaseSet({
    ...COVER_CHECK_CASES,
    cases: [{ id: 'lax', input: { number: 'HM-1' }, oracle: { passed: false } }],
  });
  await tryIt(id, { number: 'HM-1001' });
  await evaluate(id);
  await must('approver', id, '/approve');
  expect((await post('admin', id, '/publish')).body).toMatchObject({
    code: 'unresolved_reference',
    detail: expect.stringContaining('Operations › #2 › Operation'),
  });

  const content = {
    schema_version: 1,
    key: 'a',
    title: 'A',
    instructions: ['Go.'],
    skills: [{ key: COVER_CHECK.key, version: 1 }],
    max_turns: 1,
  };
  expect(
    (await as('engineer').run('/studio/check', { kind: 'agent_profile', content })).unresolved,
  ).toMatchObject([{ pointer: '/skills/0', rule: 'not_published' }]);
});

it('starts a real installation with its policy and manifests published, once', async () => {
  const options = {
    dataDir: scratchFolder(),
    basePath: '',
    mock: false,
    env: {},
    clock: { now: () => new Date() },
  };
  for (const start of [1, 2]) {
    const { services, close } = await createServer(options);
    await services.jobs.settle();
    const rows = await services.store.db
      .selectFrom('studio_artefacts')
      .selectAll()
      .orderBy('address')
      .execute();
    await close();
    expect(
      rows.map(({ key, published_version }) => `${key} ${published_version}`),
      `start ${start}`,
    ).toEqual(['configuration 1', 'development 1', 'support 1', 'default 1']);
  }
});
