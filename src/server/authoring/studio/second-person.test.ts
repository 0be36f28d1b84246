import { expect, it } from 'vitest';
import { POLICY_CASES } from '#mock/studio/artefacts.ts';
import { startStudio } from './testing/studio.ts';

const COVER_EDIT = { connector: 'policy-db', operations: ['update'], tables: ['covers'], rows: 1 };
const NO_COVERS = { id: 'no-covers', when: "'covers' in tables", effect: 'deny', reason: 'Frozen.' };

async function start() {
  const studio = await startStudio();
  const { id, published } = await studio.find('policy', 'default');
  await studio.releaseSet(POLICY_CASES);
  return {
    ...studio,
    id,
    published,
    reworded: (description) => ({ ...published.content, description }),
    pass: async (target) => (await studio.tryIt(target, COVER_EDIT), studio.evaluate(target)),
    refusal: async (persona, target, step, fields) =>
      (await studio.post(persona, target, step, fields)).body.code,
    effect: async () => (await studio.as('engineer').run('/control/policies/what-if', COVER_EDIT)).effect,
  };
}

it('keeps an author from approving their change when someone else takes it up', async () => {
  const { as, id, reworded, save, must, pass, refusal } = await start();
  const theirs = reworded('The lead’s words');
  await save(id, theirs, 'lead');
  await must('lead', id, '/discard');

  await save(id, { ...theirs, rules: [...theirs.rules, { ...NO_COVERS, when: 'false' }] });
  await pass(id);
  expect(await refusal('lead', id, '/approve')).toBe('own_request');
  expect((await as('lead').read('/inbox')).items.map((item) => item.id)).not.toContain(id);

  await must('engineer', id, '/discard');
  await save(id, reworded('Nothing of the lead’s'));
  await pass(id);
  expect((await must('lead', id, '/approve')).draft_stage).toBe('approved');
});

it('counts the authors of a draft among those of its copy', async () => {
  const { as, id, reworded, save, pass, refusal } = await start();
  const { draft } = await save(id, reworded('The lead’s words'), 'lead');
  const content = { ...draft.content, name: 'second' };
  const copy = await as('engineer').run('/studio/artefacts', { kind: 'policy', content, copy_of: id });
  await pass(copy.id);
  expect(await refusal('lead', copy.id, '/approve')).toBe('own_request');
});

it('asks for a new evaluation and approval once another version is in force', async () => {
  const { id, published, reworded, save, release, must, pass, refusal } = await start();
  await save(id, reworded('Second'));
  await release(id, COVER_EDIT);
  await save(id, reworded('Third'));
  await pass(id);
  await must('approver', id, '/approve');
  await must('admin', id, '/rollback', { version: published.version, reason: 'A mistake' });
  expect(await refusal('admin', id, '/publish')).toBe('not_evaluated');
});

it('holds a policy under a new name to the eval sets of those in force', async () => {
  const { create, releaseSet, pass } = await start();
  const rules = [{ ...NO_COVERS, when: 'true' }];
  const id = await create('policy', { schema_version: 1, name: 'freeze', rules });
  const cases = [{ id: 'easy', input: COVER_EDIT, oracle: { effect: 'deny' } }];
  await releaseSet({ ...POLICY_CASES, key: 'easy', subject: { kind: 'policy', key: 'freeze' }, cases });

  const run = await pass(id);
  expect(run.state).toBe('failed');
  expect(run.steps).toContainEqual(
    expect.objectContaining({
      eval_set: POLICY_CASES.key,
      result: expect.objectContaining({ verdict: 'fail' }),
      baseline: expect.objectContaining({ verdict: 'pass' }),
    }),
  );
});

it('withdraws a first version, and voids the policy drafts that were evaluated beside it', async () => {
  const { id: usual, reworded, create, save, release, must, pass, refusal, effect, find } = await start();
  const id = await create('policy', {
    schema_version: 1,
    name: 'freeze',
    rules: [{ ...NO_COVERS, when: "'covers' in tables && rows == 1 && columns == []" }],
  });
  await release(id, COVER_EDIT);
  expect(await effect()).toBe('deny');
  await save(usual, reworded('Beside the freeze'));
  await pass(usual);
  await must('approver', usual, '/approve');

  const reason = 'It stops all work';
  expect(await must('admin', id, '/withdraw', { reason })).toMatchObject({ published_version: null });
  expect([await effect(), await refusal('admin', usual, '/publish')]).toEqual(['hold', 'not_evaluated']);
  expect(await refusal('admin', id, '/withdraw', { reason })).toBe('not_in_force');
  for (const kept of [usual, (await find('module_manifest', 'support')).id])
    expect(await refusal('admin', kept, '/withdraw', { reason })).toBe('always_in_force');

  await must('admin', id, '/rollback', { version: 1, reason: 'It was right' });
  expect(await effect()).toBe('deny');
});

it('bears the title of the version in force again once a draft is discarded', async () => {
  const { find, save, must } = await start();
  const { id, title, published } = await find('eval_set', POLICY_CASES.key);
  await save(id, { ...published.content, title: 'A whim' });
  expect((await must('engineer', id, '/discard')).title).toBe(title);
});

it('tells the author of changes that were asked for, and the admins of an approved draft', async () => {
  const { as, id, reworded, save, must, pass } = await start();
  const inbox = async (persona) => (await as(persona).read('/inbox')).items.map(({ title }) => title);
  await save(id, reworded('First'));
  await pass(id);
  await must('approver', id, '/approve', { decision: 'request_changes', reason: 'Say why' });
  expect(await inbox('engineer')).toEqual([expect.stringMatching(/asked for changes.*policy default/)]);

  await save(id, reworded('Second'));
  await pass(id);
  await must('approver', id, '/approve');
  expect([await inbox('engineer'), await inbox('admin')]).toEqual([[], [expect.stringContaining('Publish')]]);
  await must('admin', id, '/publish');
  expect(await inbox('admin')).toEqual([]);
});
