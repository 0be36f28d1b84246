import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';

it('moves a case through its states, and holds agents to them', async () => {
  const { as, openCase, act } = await startTestServer();
  const { id } = await openCase();
  const post = async (persona) =>
    (await as(persona).post(`/cases/${id}/messages`, { kind: 'progress', payload: { text: 'x' } })).body.code;

  const steps = [
    ['resume', {}, 'wrong_state', undefined],
    ['pause', {}, 'paused', 'case_paused'],
    ['resume', {}, 'open', undefined],
    ['cancel', {}, 'reason_required', undefined],
    ['cancel', { reason: 'Duplicate' }, 'cancelled', 'case_ended'],
    ['reopen', { reason: 'It was not' }, 'open', undefined],
    ['close', {}, 'closed', 'case_ended'],
    ['assign', { owner_id: 'lead' }, 'wrong_state', 'case_ended'],
  ];
  for (const [action, fields, outcome, agentHears] of steps) {
    const { body } = await act(id, action, fields);
    expect([action, body.state ?? body.code, await post('agent')]).toEqual([action, outcome, agentHears]);
  }
});

it('assigns only to those who hold the role, and only on the version shown', async () => {
  const { as, openCase, act } = await startTestServer();
  const { id, row_version } = await openCase();
  expect((await act(id, 'assign', { owner_id: 'auditor' })).body.errors[0].pointer).toBe('/owner_id');
  expect((await act(id, 'assign', { owner_id: 'lead' })).body).toMatchObject({
    owner: { id: 'lead' },
    agent: { id: 'agent' },
  });
  expect(
    (await as('engineer').post(`/cases/${id}/actions`, { action: 'pause', row_version })).body.code,
  ).toBe('stale_version');
});

it('finds cases by the starts of words, in any case and without accents', async () => {
  const { as, openCase } = await startTestServer();
  const zoe = await openCase({ title: 'Premium wrong for Zoë', customer_id: 'kestrel' });
  const quote = await openCase({
    title: 'Quote is slow',
    description: 'Premium takes a minute',
    module: 'development',
  });
  const found = async (query) =>
    (await as('engineer').read(`/cases?${new URLSearchParams(query)}`)).items.map(({ id }) => id);

  expect(await found({ q: ' PREM ' })).toEqual([quote.id, zoe.id]);
  expect(await found({ q: 'zoe kestrel' })).toEqual([zoe.id]);
  expect(await found({ q: quote.id })).toEqual([quote.id]);
  expect(await found({ q: 'prem', module: 'support' })).toEqual([zoe.id]);
  for (const q of ['%', '"*', "' or 1=1 --"]) expect(await found({ q })).toEqual([]);

  const { next } = await as('engineer').read('/cases?q=prem&limit=1');
  expect(await found({ q: 'prem', cursor: next })).toEqual([zoe.id]);
  expect((await as('engineer').read('/search?q=slow')).items).toEqual([
    { kind: 'case', id: quote.id, title: quote.title },
  ]);
});

it('pages cards both ways from a ledger cursor', async () => {
  const { as, openCase, say } = await startTestServer();
  const [{ id }, other] = [await openCase(), await openCase()];
  const cards = [];
  for (const text of ['a', 'b', 'c', 'd', 'e']) {
    cards.push(await say(id, text));
    await say(other.id, 'elsewhere');
  }
  const page = (query) => as('engineer').read(`/cases/${id}/cards?kind=progress&limit=2${query}`);

  const newest = await page('');
  expect(newest.items).toEqual(cards.slice(3));
  expect((await page(`&before=${newest.next}`)).items).toEqual(cards.slice(1, 3));
  const oldest = await page('&after=0');
  expect(oldest.items).toEqual(cards.slice(0, 2));
  expect(await page(`&after=${cards[2].seq_no}`)).toEqual({ items: cards.slice(3), next: null });
});
