import { expect, test, vi } from 'vitest';
import { hashJson, sha256Hex } from '#core/json/hash.ts';
import { createAgent } from '#sdk/index.ts';
import { Problem } from '#server/platform/problem.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const PEOPLE = 250;
const REQUEST = { title: 'My list', description: 'Ask person7@example.org' };

/** Over 1 MiB, with letters of two bytes to lie across the ends of parts. */
const listOf = (nameOf) =>
  Array.from({ length: 12_000 }, (_, n) => `${'é'.repeat(45)} ${nameOf(n % PEOPLE)}\n`).join('');
const LIST = listOf((n) => `person${n}@example.org`);

async function start() {
  const server = await startTestServer();
  const { db } = server.services.store;
  const column = async (table, name) =>
    (await db.selectFrom(table).select(name).distinct().execute()).map((row) => row[name]).sort();
  return {
    ...server,
    column,
    agent: createAgent({ url: server.url, token: 'demo-agent' }),
    attach: (content) => server.as('customer').run('/client/attachments?name=list.txt', Buffer.from(content)),
    async masked() {
      const handles = await db.selectFrom('handles').selectAll().execute();
      const ids = new Map(handles.map(({ id, value }) => [value, id]));
      return listOf((n) => `{${ids.get(`person${n}@example.org`)}}`);
    },
  };
}

test('large files sent at once share their handles, and come back whole', async () => {
  const { agent, openCase, masked } = await start();
  const { id } = await openCase();
  const people = Array.from({ length: PEOPLE }, (_, n) => `person${n}@example.org`);
  const [text, json, value] = await Promise.all([
    agent.uploadPaper(id, { name: 'list.txt', bytes: Buffer.from(LIST) }),
    agent.uploadPaper(id, { name: 'list.json', bytes: Buffer.from(JSON.stringify({ list: LIST })) }),
    agent.storePaper(id, {
      key: 'people',
      document: { people: people.toReversed(), more: 'x'.repeat(20_000) },
    }),
  ]);
  const list = await masked();
  expect([text.handles, json.handles, value.handles]).toEqual([PEOPLE, PEOPLE, PEOPLE]);
  expect([text.hash, json.hash]).toEqual([sha256Hex(list), hashJson({ list })]);
  expect((await agent.readPaper(text.id)).bytes.toString() === list).toBe(true);
  expect((await agent.listPapers({ q: 'eeee', case_id: id })).items).toHaveLength(2);
});

test("a customer's large file waits for its request, and parts that nothing keeps are dropped", async () => {
  const { as, act, agent, attach, advanceClock, column, masked } = await start();
  const [sent] = [await attach(LIST), await attach(`${LIST}Never sent`)];
  await advanceClock(86_400);
  const request = await as('customer').run('/client/requests', { ...REQUEST, attachment_ids: [sent.id] });
  await advanceClock(7 * 86_400);

  const kept = [sha256Hex(LIST), sha256Hex(await masked())];
  await expect.poll(() => column('loose_contents', 'hash')).toEqual([]);
  expect(await column('content_parts', 'hash')).toEqual(kept.toSorted());
  const { body } = await as('customer').get(`/client/requests/${request.id}/attachments/${kept[0]}`);
  expect(body === LIST).toBe(true);
  await act((await as('engineer').read(`/inbox/${request.id}`)).case.id, 'assign', { agent_id: 'agent' });
  const [paper] = (await agent.listPapers({ format: 'text' })).items;
  expect((await agent.readPaper(paper.id)).paper.hash).toBe(kept[1]);
  expect(await column('handles', 'case_id')).toEqual([paper.case.id]);
});

test('a request that is refused leaves no handle, and its file can be sent again', async () => {
  const { as, attach, column } = await start();
  const { id } = await attach('Write to ann@example.org');
  const send = (...attachment_ids) => as('customer').post('/client/requests', { ...REQUEST, attachment_ids });
  expect((await send(id, sha256Hex('gone'))).body.code).toBe('unknown_attachment');
  expect(await column('handles', 'id')).toEqual([]);
  expect((await send(id)).status).toBe(201);
});

test('a file that is too costly to search is kept from agents, and refused only under a contract', async () => {
  const { as, services, openCase } = await start();
  const path = `/cases/${(await openCase()).id}/files?name=a.json`;
  const run = services.workers.run.bind(services.workers);
  vi.spyOn(services.workers, 'run').mockImplementation((task, input, size) =>
    input.format === 'json'
      ? Promise.reject(new Problem(422, 'too_costly', 'Too long.'))
      : run(task, input, size),
  );
  const file = '["ann@example.org"]';
  expect(await as('engineer').run(path, file)).toMatchObject({ unsearched: true, hash: sha256Hex(file) });
  expect((await as('engineer').post(`${path}&contract=brief&key=b`, file)).body.code).toBe('too_costly');
});
