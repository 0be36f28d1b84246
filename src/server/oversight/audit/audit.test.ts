import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { firstMatches } from './filters.ts';

it('pages and exports exactly the records that each filter matches', async () => {
  const { as, openCase, openGate, decide, advanceClock, records, services } = await startTestServer();
  const gate = await openGate();
  const { now } = await advanceClock(3600);
  await decide('approver', gate);
  await openCase({ module: 'development' });
  const all = await records();
  const sameInstantInParis = new Date(Date.parse(now) + 3_600_000).toISOString().replace('Z', '%2B01:00');
  const filters = {
    '': () => true,
    'actor=approver': ({ actor }) => actor.id === 'approver',
    'kind=gate.opened&kind=gate.decided': ({ kind }) => kind.startsWith('gate.'),
    [`case_id=%20${gate.case_id.toLowerCase()}`]: ({ lineage }) => lineage.case_id === gate.case_id,
    'module=development&actor=agent': ({ lineage, actor }) =>
      lineage.module === 'development' && actor.id === 'agent',
    [`from=${sameInstantInParis}`]: ({ at }) => at >= now,
    [`to=${now}`]: ({ at }) => at < now,
  };
  for (const [query, matches] of Object.entries(filters)) {
    const wanted = all.filter(matches);
    const listed = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await as('auditor').read(
        `/control/audit?limit=30&${query}${cursor && `&cursor=${cursor}`}`,
      );
      listed.push(...page.items.map(({ record }) => record));
      cursor = page.next;
    }
    const exported = await as('auditor').read(`/control/audit/export?${query}`);
    expect(wanted.length, query).toBeGreaterThan(0);
    expect(listed, query).toEqual(wanted.toReversed());
    expect(
      exported
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
      query,
    ).toEqual(wanted);

    // The same in short stretches, as on a long ledger.
    const asked = new URLSearchParams(query);
    const parsed = { ...Object.fromEntries(asked), ...(asked.has('kind') && { kind: asked.getAll('kind') }) };
    for (const [stretch, most] of [
      [1, 1000],
      [2, 2],
      [7, 1000],
    ])
      for (const [order, inOrder] of Object.entries({ asc: wanted, desc: wanted.toReversed() })) {
        const found = await firstMatches(services.store.db, parsed, {
          low: 1,
          high: all.length,
          order,
          most,
          stretch,
        });
        expect(
          found.map(({ line }) => JSON.parse(line)),
          query,
        ).toEqual(inOrder.slice(0, most));
      }
  }
});

it('wakes a follower for a record that staff get no event for, and is closed to outsiders', async () => {
  const { as, openCase, say } = await startTestServer();
  const { id } = await openCase();
  const { head } = await as('auditor').read('/control/audit');
  const following = as('auditor').read(`/control/audit?after=${head}&wait=50`);
  await say(id, 'Working');
  expect((await following).items).toMatchObject([
    { seq_no: head + 1, actor: { name: 'Your agent' }, record: { kind: 'message.posted' } },
  ]);
  for (const persona of ['agent', 'customer'])
    expect((await as(persona).get('/control/audit')).status).toBe(403);
  for (const position of ['0', 'x', '999999'])
    expect((await as('auditor').get(`/control/audit/${position}`)).status).toBe(404);
});
