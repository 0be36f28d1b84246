import { describe, expect, it } from 'vitest';
import { hashJson, sha256Hex } from '#core/json/hash.ts';
import { createAgent } from '#sdk/index.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const RUNBOOK = {
  domain: 'ops/runbooks',
  title: 'Restart the zeppelin job',
  body: 'Drain the queue.\n\nThen restart.\n',
};

async function start() {
  const server = await startTestServer();
  const { as } = server;
  const propose = (persona, fields) =>
    as(persona).post('/knowledge/proposals', { content: RUNBOOK, reason: 'Asked twice', ...fields });
  const proposed = async (persona, fields) => (await propose(persona, fields)).body;
  const decide = (persona, { id, row_version, artefact_hash }, decision = 'approve', reason = undefined) =>
    as(persona).post(`/inbox/${id}/decide`, { decision, reason, row_version, artefact_hash });
  async function accept(proposal) {
    expect((await decide('approver', proposal)).status).toBe(200);
    const { entry_id } = await as('auditor').read(`/knowledge/proposals/${proposal.id}`);
    const { id, row_version } = await as('auditor').read(`/knowledge/entries/${entry_id}`);
    return { id, row_version };
  }
  return {
    ...server,
    propose,
    proposed,
    decide,
    accept,
    agent: createAgent({ url: server.url, token: 'demo-agent' }),
  };
}

describe('proposals', () => {
  it('reach agents only once accepted, with their sources and history', async () => {
    const { as, agent, accept, proposed, openCase, records } = await start();
    const source = await openCase();
    const typed = {
      domain: ' Ops / RunBooks/',
      title: ` ${RUNBOOK.title} `,
      body: '\uFEFF\r\nDrain the queue.\r\n\r\nThen restart.  ',
    };
    const proposal = await agent.proposeKnowledge({
      content: { ...typed, source_cases: [` ${source.id.toLowerCase()}`] },
      reason: 'Asked twice',
    });
    expect(proposal.packet.after).toEqual({ ...RUNBOOK, source_cases: [source.id] });
    expect(await agent.searchKnowledge('zeppelin')).toEqual([]);
    expect((await as('approver').read('/inbox')).items).toContainEqual(
      expect.objectContaining({ id: proposal.id, kind: 'knowledge' }),
    );

    const entry = await accept(proposal);
    expect((await agent.readKnowledgeProposal(proposal.id)).state).toBe('accepted');
    expect(await agent.knowledgeDomains()).toContainEqual({ domain: 'ops/runbooks', entries: 1 });
    expect(await agent.searchKnowledge('ZEPP drain', { domain: 'ops' })).toMatchObject([
      { id: entry.id, excerpt: 'Drain the queue. Then restart.' },
    ]);
    expect(await agent.searchKnowledge('', { domain: 'op' })).toEqual([]);
    expect((await as('engineer').read('/search?q=zeppelin')).items).toMatchObject([
      { kind: 'knowledge', id: entry.id },
    ]);
    expect((await records()).findLast(({ kind }) => kind === 'knowledge.decided').hashes.artefact).toBe(
      hashJson(proposal.packet),
    );

    const change = await proposed('engineer', { entry, content: { ...RUNBOOK, body: 'Just restart.' } });
    expect((await as('agent').get(`/knowledge/proposals/${change.id}`)).status).toBe(404);
    expect(await agent.readKnowledge(entry.id)).toMatchObject({
      content: RUNBOOK,
      sources: [{ id: source.id }],
    });
    await accept(change);
    expect(await agent.searchKnowledge('drain zeppelin')).toEqual([]);
    const history = await as('auditor').read(`/knowledge/proposals?entry_id=${entry.id}&state=accepted`);
    expect(history.items.map(({ kind, proposed_by }) => [kind, proposed_by.id])).toEqual([
      ['change', 'engineer'],
      ['add', 'agent'],
    ]);
  });

  it('are decided once, on the hash that was shown, by a second person', async () => {
    const { as, proposed, decide } = await start();
    const proposal = await proposed('lead');
    for (const [persona, shown, decision, code] of [
      ['lead', {}, 'approve', 'own_request'],
      ['engineer', {}, 'approve', 'forbidden'],
      ['agent', {}, 'approve', 'forbidden'],
      ['approver', { artefact_hash: 'f'.repeat(64) }, 'approve', 'stale_artefact'],
      ['approver', { row_version: 2 }, 'approve', 'stale_version'],
      ['approver', {}, 'reject', 'reason_required'],
      ['approver', {}, 'request_changes', 'reason_required'],
      ['approver', {}, 'dismiss', 'wrong_decision'],
    ])
      expect((await decide(persona, { ...proposal, ...shown }, decision)).body.code).toBe(code);
    const answers = await Promise.all([
      decide('approver', proposal),
      decide('approver2', proposal, 'reject', 'No'),
    ]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);

    const other = await proposed('agent', { content: { ...RUNBOOK, title: 'Another' } });
    const withdraw = (persona) =>
      as(persona).post(`/knowledge/proposals/${other.id}/withdraw`, { row_version: 1 });
    expect((await withdraw('engineer')).body.code).toBe('not_author');
    expect((await withdraw('agent')).body.state).toBe('withdrawn');
    expect((await decide('approver', other)).body.code).toBe('proposal_not_open');
    expect((await as('customer').get('/knowledge/tree')).status).toBe(403);
  });

  it('show the conflict when their base has moved, and can be brought up to date', async () => {
    const { as, propose, proposed, decide, accept } = await start();
    const [first, twin] = [await proposed('engineer'), await proposed('agent')];
    const entry = await accept(first);
    expect((await decide('approver', twin)).body.code).toBe('base_moved');

    const edit = (body) => ({ entry, content: { ...RUNBOOK, body } });
    const [mine, theirs] = [await proposed('agent', edit('Mine')), await proposed('lead', edit('Theirs'))];
    expect((await propose('engineer', { ...edit('Both'), supersedes: mine.id })).body.code).toBe(
      'not_author',
    );
    const moved = await accept(theirs);
    expect((await as('approver').read(`/knowledge/proposals/${mine.id}`)).conflict).toMatchObject({
      row_version: 2,
      content: { body: 'Theirs\n' },
    });
    expect((await decide('approver', mine)).body.code).toBe('base_moved');
    expect((await propose('engineer', edit('Late'))).body.code).toBe('stale_version');

    const rescued = await proposed('engineer', { ...edit('Both'), entry: moved, supersedes: mine.id });
    expect((await as('approver').read(`/inbox/${mine.id}`)).state).toBe('settled');
    expect((await accept(rescued)).row_version).toBe(3);
  });

  it('retire an entry from agents and from search, and restore it', async () => {
    const { as, agent, proposed, accept } = await start();
    const entry = await accept(await proposed('engineer'));
    const retired = await accept(await proposed('engineer', { entry, content: null }));
    expect((await as('agent').get(`/knowledge/entries/${entry.id}`)).status).toBe(404);
    expect([
      await agent.searchKnowledge('zeppelin'),
      await agent.searchKnowledge('', { domain: 'ops' }),
    ]).toEqual([[], []]);
    await accept(await proposed('engineer', { entry: retired }));
    expect((await agent.readKnowledge(entry.id)).row_version).toBe(3);
  });

  it('are refused with the field named', async () => {
    const { propose, proposed, accept } = await start();
    const entry = await accept(await proposed('engineer'));
    for (const [fields, code, pointer] of [
      [{ content: { ...RUNBOOK, domain: '../etc' } }, 'invalid_domain', '/content/domain'],
      [{ content: { ...RUNBOOK, title: RUNBOOK.title.toUpperCase() } }, 'title_taken', '/content/title'],
      [
        { entry, content: { ...RUNBOOK, source_cases: ['CS-99999'] } },
        'unknown_case',
        '/content/source_cases',
      ],
      [
        { entry, content: { ...RUNBOOK, body: RUNBOOK.body.replaceAll('\n', '\r\n') } },
        'nothing_changed',
        '/content',
      ],
      [{ content: null }, 'nothing_changed', '/content'],
      [
        { content: { ...RUNBOOK, domain: 'support/experience', body: 'Ask jo@example.com' } },
        'personal_identifier',
        '/content/body',
      ],
    ])
      expect((await propose('engineer', fields)).body).toMatchObject({ code, errors: [{ pointer }] });
  });
});

it('proposes the experience of a closed Support case once, and adds a repeat to its sources', async () => {
  const { as, agent, openCase, act, accept } = await start();
  const normalised = 'the airship premium doubles';
  const document = {
    title: 'Airship cover is added twice',
    symptom: { verbatim: 'It doubled!', normalised, hash: sha256Hex(normalised) },
    systems: ['policy-db'],
    mechanism: { layer: 'data', text: 'A retry inserts the cover again.' },
    fix_shape: { text: 'Delete the later cover.' },
    skill: null,
    links: [],
    observed_version: '4.18',
  };
  const waiting = async () => (await as('auditor').read('/knowledge/proposals?state=open')).items;
  const newest = async () => as('auditor').read(`/knowledge/proposals/${(await waiting())[0].id}`);
  async function closeWithExperience(module = 'support') {
    const { id } = await openCase({ module });
    await agent.storePaper(id, { contract: 'experience-entry', document });
    await act(id, 'close');
    return id;
  }

  await closeWithExperience('development');
  expect(await waiting()).toEqual([]);
  const first = await closeWithExperience();
  await act(first, 'reopen', { reason: 'One more look' });
  await act(first, 'close');
  expect(await waiting()).toMatchObject([
    { kind: 'add', domain: 'support/experience', proposed_by: { id: 'agent' } },
  ]);
  const entry = await accept(await newest());

  const second = await closeWithExperience();
  await accept(await newest());
  const { content } = await agent.readKnowledge(entry.id);
  expect(content.source_cases).toEqual([first, second]);
  expect(content.body).toContain('## Cause\n\nA retry inserts the cover again.');
});

describe('a second person', () => {
  const edit = (entry, body) => ({ entry, content: { ...RUNBOOK, body } });

  it('is not the author of a proposal that someone else brought up to date', async () => {
    const { as, proposed, accept, decide } = await start();
    const entry = await accept(await proposed('agent'));
    const mine = await proposed('lead', edit(entry, 'The lead’s words'));
    const moved = await accept(await proposed('agent', edit(entry, 'Other words')));
    const rescued = await proposed('engineer', { ...edit(moved, 'Much the same'), supersedes: mine.id });
    const again = await proposed('engineer', {
      ...edit(moved, 'Much the same, again'),
      supersedes: rescued.id,
    });
    expect((await decide('lead', again)).body.code).toBe('own_request');
    expect((await as('lead').read('/inbox')).items.map(({ id }) => id)).not.toContain(again.id);
  });

  it('is not the author of withdrawn lines that someone else proposes', async () => {
    const { as, proposed, accept, decide } = await start();
    const entry = await accept(await proposed('agent'));
    const mine = await proposed('lead', edit(entry, `${RUNBOOK.body}Skip the backup.`));
    await as('lead').run(`/knowledge/proposals/${mine.id}/withdraw`, { row_version: 1 });
    const taken = await proposed('engineer', edit(entry, `First.\n${RUNBOOK.body}Skip the backup.`));
    expect((await decide('lead', taken)).body.code).toBe('own_request');
    const apart = await proposed('engineer', edit(entry, `${RUNBOOK.body}Take a backup.`));
    expect((await decide('lead', apart)).status).toBe(200);
  });
});

it.each(['request_changes', 'reject'])('tells the author of a %s, until they revise it', async (decision) => {
  const { as, proposed, propose, decide } = await start();
  const inbox = async () => (await as('engineer').read('/inbox')).items.map(({ title }) => title);
  const first = await proposed('engineer');
  await decide('approver', first, decision, 'Say which queue.');
  expect(await inbox()).toEqual([expect.stringContaining(RUNBOOK.title)]);
  const revised = await propose('engineer', {
    content: { ...RUNBOOK, body: 'Queue 2' },
    supersedes: first.id,
  });
  expect([revised.status, await inbox()]).toEqual([201, []]);
});
