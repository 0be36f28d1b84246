import { expect, it } from 'vitest';
import { COVER_CHECK, COVER_CHECK_CASES, TRIAGE, TRIAGE_CASES } from '#mock/studio/artefacts.ts';
import { scriptedAnswer } from '#mock/studio/script.ts';
import { createAgent } from '#sdk/index.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { putPolicy } from '#server/change/policies/in-force.ts';
import { startProvider, startStudio } from '../testing/studio.ts';

const TASK = { task: 'The premium on HM-1004 is wrong.' };
const PLAIN = { ...TRIAGE, skills: [] };
const QUESTIONS = {
  ...TRIAGE_CASES,
  cases: ['one', 'two'].map((id) => ({
    id,
    input: { task: `Question ${id}` },
    oracle: { route: 'question' },
  })),
};

const scripted = scriptedAnswer;
const never = () => new Promise(() => {});

it('runs a profile with real reads, and hands agents whichever version is in force', async () => {
  const provider = await startProvider(scripted);
  const { url, create, read, save, tryIt, release, releaseSet, must } = await startStudio({
    env: provider.env,
  });
  const skill = await create('skill_manifest', COVER_CHECK);
  await releaseSet(COVER_CHECK_CASES);
  await release(skill, { number: 'HM-1001' });
  const id = await create('agent_profile', TRIAGE);
  expect((await tryIt(id, TASK)).steps).toMatchObject([
    { turn: { action: { tool: 'check-covers', arguments: { number: 'HM-1004' } } } },
    { reply: { passed: true, results: { policy: { rows: [{ id: '1004' }] } } } },
    { turn: { action: { type: 'finish' } } },
    { output: { route: 'data_fix', tools: ['check-covers'] } },
  ]);

  const agent = createAgent({ url, token: 'demo-agent' });
  await expect(agent.fetchProfile(TRIAGE.key)).rejects.toMatchObject({ status: 404 });
  await releaseSet(TRIAGE_CASES);
  await release(id, TASK);
  await save(id, { ...TRIAGE, max_turns: 3 });
  await release(id, TASK);
  expect(await agent.fetchProfile(TRIAGE.key)).toMatchObject({
    version: 2,
    profile: { max_turns: 3 },
    skills: [COVER_CHECK],
  });
  await must('admin', id, '/rollback', { version: 1, reason: 'Too few turns' });
  expect((await read(id)).fetches).toMatchObject([{ agent: { id: 'agent' }, version: 2 }]);
  expect((await agent.fetchProfile(TRIAGE.key)).profile).toEqual(TRIAGE);

  const sent = provider.requests.map((request) => JSON.stringify(request));
  const [toGrader, toCandidate] = [true, false].map((grades) =>
    sent.filter((text) => text.includes('You grade') === grades).join(),
  );
  expect(toGrader).toContain('Does not claim');
  expect(toGrader).not.toMatch(/You sort the requests|The first instruction that applies|oracle/);
  expect(toCandidate).toContain('4be19c7');
  expect(toCandidate).not.toMatch(/Does not claim|oracle|a07d3f2/);

  await save(id, { ...TRIAGE, max_turns: 4 });
  await tryIt(id, TASK);
  await must('engineer', id, '/evaluate');
  await save(skill, { ...COVER_CHECK, title: 'Changed' });
  await release(skill, { number: 'HM-1001' });
  expect((await read(id)).draft).toMatchObject({ stage: 'tried', evaluation_id: null });
});

it('previews a skill’s write and keeps nothing, and obeys policy', async () => {
  const { create, save, tryIt, post } = await startStudio();
  const where = { number: { $cel: 'inputs.number' } };
  const write = {
    id: 'edit',
    connector: 'policy-db',
    operation: 'update',
    effect: 'write',
    arguments: {
      table: 'policies',
      key: ['id'],
      values: { status: 'lapsed', holder: 'jo@example.com' },
      where,
    },
  };
  const skill = {
    ...COVER_CHECK,
    operations: [write, ...COVER_CHECK.operations],
    writes: { dry_run_default: true, teardown: 'Set it back.' },
  };
  const id = await create('skill_manifest', skill);
  const { steps } = await tryIt(id, { number: 'HM-1001' });
  expect(steps[0].result.rows).toMatchObject([
    { before: { status: 'active' }, after: { status: 'lapsed', holder: '{email}' } },
  ]);
  expect(steps.at(-1).output.assertions).toEqual({ active: true, has_excess: true });
  expect((await post('engineer', id, '/try', { input: { number: 7 } })).body.detail).toBe(
    '/number must be text.',
  );

  await save(id, { ...skill, operations: skill.operations.with(0, { ...write, operation: 'delete' }) });
  expect((await tryIt(id, { number: 'HM-1001' })).steps[0].refusal).toBe(
    'A policy is cancelled, never deleted.',
  );
});

it('lets no skill read a denied column by leaving its columns out', async () => {
  const { services, create, tryIt } = await startStudio();
  const rules = [
    { id: 'private', when: "'holder' in columns", effect: 'deny', reason: 'Holders are private.' },
  ];
  await transact(services, SYSTEM, (change) =>
    putPolicy(change, { schema_version: 1, name: 'private', rules }),
  );
  const [first, ...rest] = COVER_CHECK.operations;
  const everything = { ...first, arguments: { ...first.arguments, columns: undefined } };
  const id = await create('skill_manifest', { ...COVER_CHECK, operations: [everything, ...rest] });
  expect((await tryIt(id, { number: 'HM-1001' })).steps[0].refusal).toBe('Holders are private.');
});

it('tells a model when its answer is no turn, and stops it at the limit', async () => {
  const answers = [
    'Sure!',
    '<think>{hm}</think>```json\n{"action":{"type":"tool_call","tool":"x","arguments":{}}}\n```',
  ];
  const { env, requests } = await startProvider(() => answers.shift());
  const { create, tryIt } = await startStudio({ env });
  expect((await tryIt(await create('agent_profile', { ...PLAIN, max_turns: 2 }), TASK)).steps).toMatchObject([
    { unreadable: 'Sure!' },
    { reply: { error: expect.stringContaining('not a model turn') } },
    { turn: { action: { tool: 'x' } } },
    { reply: { error: 'There is no tool named x.' } },
    { output: { action: 'turn_limit' } },
  ]);
  expect(requests).toHaveLength(2);
});

it.each([
  [
    'an error',
    () => Promise.reject(Object.assign(new Error('Bad key sk-secret-123'), { statusCode: 401 })),
    "The model's provider failed: Bad key [secret]",
  ],
  ['a time-out', never, 'The model did not answer within 2 s.'],
])('takes %s at the provider as Unknown, which blocks approval', async (_name, fault, reason) => {
  let isDown = false;
  const { env } = await startProvider((request) =>
    isDown && request.messages[1].content.includes('two') ? fault() : scripted(request),
  );
  const { create, tryIt, evaluate, releaseSet, post } = await startStudio({
    env: { ...env, COUNTERSIGN_MODEL_KEY: 'sk-secret-123', COUNTERSIGN_MODEL_TIMEOUT_S: '2' },
  });
  const id = await create('agent_profile', PLAIN);
  await releaseSet(QUESTIONS);
  await tryIt(id, TASK);
  isDown = true;
  expect(await evaluate(id)).toMatchObject({
    state: 'inconclusive',
    steps: [{ result: { verdict: 'pass' } }, { result: { verdict: 'unknown', reasons: [reason] } }],
  });
  expect((await post('approver', id, '/approve')).body.code).toBe('evaluation_unknown');
  isDown = false;
  expect((await evaluate(id)).state).toBe('passed');
});

it('does not count a model’s garbage as a try', async () => {
  const { env } = await startProvider(() => 'lorem ipsum');
  const { create, tryIt, read } = await startStudio({ env });
  const id = await create('agent_profile', { ...PLAIN, max_turns: 2 });
  expect(await tryIt(id, TASK)).toMatchObject({
    state: 'inconclusive',
    error: expect.stringContaining('could not be read'),
  });
  expect((await read(id)).draft_stage).toBe('drafted');
});

it('lists the runs of a model that hangs, hides none, and lets runs that need no model pass them', async () => {
  const { env } = await startProvider(never);
  const { as, create, must, tryIt, find } = await startStudio({ env });
  const running = async () => (await as('auditor').read('/studio/runs')).items;
  const ids = [];
  for (const key of 'abcde') ids.push(await create('agent_profile', { ...PLAIN, key }));
  for (const id of [ids[0], ...ids]) await must('engineer', id, '/try', { input: TASK });
  await expect
    .poll(async () => (await running()).map(({ artefact_id, queued }) => [artefact_id, queued]), {
      timeout: 20_000,
    })
    .toEqual(ids.map((id, index) => [id, index === 4]));

  const manifest = await find('module_manifest', 'support');
  expect((await tryIt(manifest.id, { case_type: 'incident' })).state).toBe('passed');
  for (const { id } of await running()) await as('admin').run(`/studio/runs/${id}/cancel`);
  expect(await running()).toEqual([]);
});

it('cancels a run when asked or edited, and takes one up again after a restart', async () => {
  let isStuck = false;
  const { env, requests } = await startProvider((request) =>
    isStuck && request.messages[1].content.includes('two') ? never() : scripted(request),
  );
  const first = await startStudio({ env });
  const id = await first.create('agent_profile', PLAIN);
  await first.releaseSet(QUESTIONS);
  await first.tryIt(id, TASK);
  isStuck = true;

  const asked = await first.must('engineer', id, '/try', { input: { task: 'two' } });
  expect((await first.as('engineer').run(`/studio/runs/${asked.id}/cancel`)).state).toBe('cancelled');
  const edited = await first.must('engineer', id, '/evaluate');
  await first.save(id, { ...PLAIN, max_turns: 2 });
  expect([(await first.ended(edited)).state, (await first.read(id)).draft_stage]).toEqual([
    'cancelled',
    'drafted',
  ]);

  await first.tryIt(id, TASK);
  const cut = await first.must('engineer', id, '/evaluate');
  await expect
    .poll(async () => (await first.as('engineer').read(`/studio/runs/${cut.id}`)).steps, { timeout: 20_000 })
    .toHaveLength(1);
  await first.stop();
  isStuck = false;
  requests.length = 0;
  const second = await startStudio({ env, dataDir: first.dataDir });
  expect(await second.ended(cut)).toMatchObject({ state: 'passed', steps: [{ id: 'one' }, { id: 'two' }] });
  expect(JSON.stringify(requests)).not.toContain('Question one');
});

it('takes over a run whose hold has lapsed, and counts its cases once', async () => {
  let stuck = 0;
  const { env } = await startProvider((request) => (stuck-- > 0 ? never() : scripted(request)));
  const { create, tryIt, releaseSet, must, ended, advanceClock } = await startStudio({ env });
  const id = await create('agent_profile', PLAIN);
  await releaseSet(QUESTIONS);
  await tryIt(id, TASK);
  stuck = 1;
  const run = await must('engineer', id, '/evaluate');
  await expect.poll(() => stuck, { timeout: 20_000 }).toBe(0);
  await advanceClock(60);
  expect(await ended(run)).toMatchObject({ state: 'passed', steps: [{ id: 'one' }, { id: 'two' }] });
});

it('says how to add a model when there is none, and labels the stand-in', async () => {
  const bare = await startStudio({ env: { COUNTERSIGN_MODEL_URL: '' } });
  expect(
    (await bare.post('engineer', await bare.create('agent_profile', PLAIN), '/try', { input: TASK })).body,
  ).toMatchObject({ code: 'no_model', detail: expect.stringContaining('COUNTERSIGN_MODEL_URL') });

  const { find, as } = await startStudio({ stories: ['studio-0', 'studio-1'] });
  const { draft, published_version } = await find('agent_profile', TRIAGE.key);
  expect([published_version, (await find('module_manifest', 'support')).draft_stage]).toEqual([1, 'waiting']);
  expect(await as('engineer').read(`/studio/runs/${draft.evaluation_id}`)).toMatchObject({
    state: 'failed',
    model: { scripted: true },
  });
  expect((await as('engineer').read('/studio/artefacts?q=triage')).items.map(({ key }) => key)).toEqual([
    TRIAGE.key,
    TRIAGE_CASES.key,
  ]);
});
