import { expect, test } from 'vitest';
import { SYSTEM } from '../../platform/context.ts';
import { transact } from '../../platform/transact.ts';
import { startTestServer } from '../../testing/test-server.ts';
import { notify, settleNotices } from './notices.ts';

async function setUp() {
  const server = await startTestServer();
  const idOf = async (persona) => (await server.as(persona).read('/me')).id;
  const inbox = async (persona) => (await server.as(persona).read('/inbox')).items;
  const change = (work) => transact(server.services, SYSTEM, work);
  const link = { path: '/cases', label: 'Open it' };
  const tell = (to, fields = {}) =>
    change((it) => notify(it, { to, about: 'X-1', title: 'Look', link, ...fields }));
  const dismiss = (persona, { id, row_version, artefact_hash }) =>
    server.as(persona).post(`/inbox/${id}/decide`, { decision: 'dismiss', row_version, artefact_hash });
  return { ...server, idOf, inbox, change, tell, dismiss };
}

test('keeps a notice for its one reader until it is dismissed, replaced or dealt with', async () => {
  const { idOf, inbox, change, tell, dismiss } = await setUp();
  const to = [await idOf('approver'), await idOf('agent'), await idOf('customer')];
  await tell(to, { title: 'First' });
  await tell(to, { title: 'Second', text: 'Why', otherwise: 'engineer' });
  const [notice, ...others] = await inbox('approver');
  expect(notice).toMatchObject({ kind: 'notice', title: 'Second', notice: { about: 'X-1', text: 'Why' } });
  expect([...others, ...(await inbox('approver2')), ...(await inbox('engineer'))]).toEqual([]);

  expect((await dismiss('approver2', notice)).body.code).toBe('not_addressed');
  expect((await dismiss('approver', notice)).body.state).toBe('settled');
  expect(await inbox('approver')).toEqual([]);

  await tell([await idOf('agent')], { otherwise: 'engineer' });
  expect(await inbox('engineer')).toHaveLength(1);
  await change((it) => settleNotices(it, 'X-1'));
  expect(await inbox('engineer')).toEqual([]);
});

test('puts the items of an urgent case before older and riskier ones, across pages', async () => {
  const { as, openCase, openGate } = await setUp();
  const risky = await openGate({ packet: { title: 'Correct it', risk: 'high' } });
  const urgent = await openGate(
    { packet: { title: 'Correct it', risk: 'low' } },
    (await openCase({ priority: 'urgent' })).id,
  );
  const first = await as('approver').read('/inbox?limit=1');
  const second = await as('approver').read(`/inbox?limit=1&cursor=${encodeURIComponent(first.next)}`);
  expect([...first.items, ...second.items]).toMatchObject([
    { id: urgent.id, urgent: true },
    { id: risky.id, urgent: false },
  ]);
});
