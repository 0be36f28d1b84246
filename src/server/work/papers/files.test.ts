import { expect, test } from 'vitest';
import { sha256Hex } from '#core/json/hash.ts';
import { createAgent } from '#sdk/index.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { UNSEARCHABLE_FILES, UNTIDY_JSON } from './testing/files.ts';

async function startWithCase() {
  const server = await startTestServer();
  const { id } = await server.openCase();
  const agent = createAgent({ url: server.url, token: 'demo-agent' });
  const engineer = createAgent({ url: server.url, token: 'demo-engineer' });
  const upload = (name, bytes, more = {}) =>
    engineer.uploadPaper(id, { name, bytes: Buffer.from(bytes), ...more });
  return { ...server, id, agent, engineer, upload };
}

test('a file with nothing to mask comes back byte for byte', async () => {
  const { upload, agent } = await startWithCase();
  for (const [name, text, format] of [
    ['data.JSON', '\uFEFF{ "b": 1.10,\r\n"a": 2 }\r\n', 'json'],
    ['link.json', `{"title": "\\u0000", "paper_id": "PP-99", "hash": "${sha256Hex('')}"}`, 'json'],
    ['orders.csv', 'order,barcode,repo\r\n0123456789,0012345678905,git@example.com:team/app.git\r\n', 'text'],
    ...UNTIDY_JSON.map(([name, text]) => [name, text, 'text']),
  ]) {
    const { bytes, paper } = await agent.readPaper((await upload(name, text)).id);
    expect([bytes.toString(), paper.format, paper.unsearched], name).toEqual([text, format, false]);
    expect(paper.title).toBe(name);
  }
});

test('JSON is masked whether or not it can be read exactly, and must be exact only under a contract', async () => {
  const { upload, agent, as, id } = await startWithCase();
  const textOf = async (...file) => (await agent.readPaper((await upload(...file)).id)).bytes.toString();
  expect(await textOf('a.json', '{"to": "ann\\u0040example.org"}')).toMatch(/^{"to":"{email-\d+}"}$/);
  expect(await textOf('b.json', '{"sum": 12345678901234567.89, "phone": "2025550143"}')).toMatch(
    /^{"sum": 12345678901234567.89, "phone": "{phone-\d+}"}$/,
  );
  await expect(upload('c.json', '{"a":1,"a":2}', { contract: 'brief' })).rejects.toThrow('duplicate key');
  const body = '{"key":"sums","document":{"sum":12345678901234567.89}}';
  expect((await as('agent').post(`/cases/${id}/papers`, body)).body.detail).toContain('/document/sum');
});

test('what cannot be searched for identifiers is stored whole, marked, and kept from agents', async () => {
  const { upload, agent, engineer, id } = await startWithCase();
  for (const [name, bytes] of UNSEARCHABLE_FILES) {
    const paper = await upload(name, bytes);
    expect(paper, name).toMatchObject({ unsearched: true, handles: 0 });
    expect((await engineer.readPaper(paper.id)).bytes.equals(bytes), name).toBe(true);
    await expect(agent.readPaper(paper.id), name).rejects.toMatchObject({ code: 'paper_unsearched' });
  }
  expect((await agent.listPapers({ q: 'ann', case_id: id })).items).toEqual([]);
});

test('names that differ only in signs are different papers, and storing the same again says so', async () => {
  const { upload, agent, id } = await startWithCase();
  const names = ['C++.txt', 'C#.txt', '🙂.txt', '🙁.txt', 'दिन.txt', 'दान.txt'];
  const first = [];
  for (const name of names) first.push(await upload(name, 'One'));
  expect(first.map(({ version, unchanged }) => [version, unchanged])).toEqual(
    names.map(() => [1, undefined]),
  );
  expect(await upload('c#.TXT', 'Two')).toMatchObject({ id: first[1].id, version: 2 });
  expect(await upload('C++.txt', 'One')).toMatchObject({ id: first[0].id, version: 1, unchanged: true });

  const note = (title) => agent.storePaper(id, { title, markdown: title });
  const [plus, sharp] = [await note('On C++'), await note('On C#')];
  expect([plus.key, sharp.version, (await note('on c#')).id]).toEqual(['on-c', 1, sharp.id]);
});

test('a sub-case lists an inherited paper as it was pinned, and records its own reveals', async () => {
  const { id, agent, as, openCase } = await startWithCase();
  const pinned = await agent.storePaper(id, { key: 'call', markdown: 'Write to ann@example.org' });
  const handover = await as('agent').run(`/cases/${id}/handovers`, {
    to_module: 'development',
    what: 'Mend the import',
    why: 'It moves the point',
    done_means: ['It is mended'],
    paper_ids: [pinned.id],
  });
  const { row_version, artefact_hash } = handover;
  const answer = { decision: 'accept', agent_id: 'agent', predicted_minutes: 30, row_version, artefact_hash };
  await as('engineer').run(`/inbox/${handover.id}/decide`, answer);
  const { sub_case } = await as('engineer').read(`/handovers/${handover.id}`);
  await agent.storePaper(id, { key: 'call', markdown: 'Something else' });

  const listed = async (case_id) => (await agent.listPapers({ case_id, format: 'markdown' })).items;
  expect(await listed(sub_case.id)).toMatchObject([{ version: 1, latest_version: 2, hash: pinned.hash }]);
  expect(await listed(id)).toMatchObject([{ version: 2 }]);

  const [, handle] = /{(.+)}/.exec((await agent.readPaper(pinned.id, { version: 1 })).bytes.toString());
  const reveal = (case_id) =>
    as('engineer').post(`/handles/${handle}/reveal`, { reason: 'To write', case_id });
  expect((await reveal((await openCase()).id)).body.code).toBe('other_case');
  expect((await reveal(sub_case.id)).body.value).toBe('ann@example.org');
  expect((await agent.listCards(sub_case.id, { kind: ['reveal'] })).items).toHaveLength(1);
});
