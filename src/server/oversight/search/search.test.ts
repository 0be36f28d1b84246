import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';

const hits = async ({ as }, q, path = '/search', more = {}) =>
  (await as('auditor').read(`${path}?${new URLSearchParams({ q, ...more })}`)).items;
const idsOf = (items) => items.map(({ id }) => id);

it('finds cases and cards by a word in any script', async () => {
  const server = await startTestServer();
  for (const [text, found, missed] of [
    ['客户的保险费计算错误。', ['保险费', '错误', '算', '误', '客户 计算'], ['保费', '误错']],
    ['東京の請求書PDFをサーバーに送る', ['請求書', 'ｻｰﾊﾞｰ', 'pdf', '書PDFを'], ['京都']],
    ['자동차보험료가 틀렸습니다', ['보험료'], ['보료']],
    ['เบี้ยประกันไม่ถูกต้อง', ['ประกัน'], ['ประตู']],
    ['Страховая премия, Zoë, बीमा', ['ПРЕМ', 'zoe', 'बीमा'], ['ремия']],
  ]) {
    const titled = await server.openCase({ title: text });
    const card = await server.say((await server.openCase()).id, text);
    for (const q of found) expect(idsOf(await hits(server, q)), q).toEqual([titled.id, String(card.seq_no)]);
    for (const q of missed) expect(await hits(server, q), q).toEqual([]);
  }
});

it('pages through records and then cards, each card with its case and the words around the match', async () => {
  const server = await startTestServer();
  const cases = [
    await server.openCase({ title: 'Zeppelin one' }),
    await server.openCase({ title: 'Zeppelin two' }),
  ];
  const cards = [];
  for (const text of ['A zeppelin', 'Zeppelins', `${'Long ago. '.repeat(40)}The zeppelin landed.`])
    cards.push(await server.say(cases[0].id, text));

  const seen = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await server.as('auditor').read(`/search?q=zepp&limit=1${cursor && `&cursor=${cursor}`}`);
    seen.push(...page.items);
    cursor = page.next;
  }
  expect(idsOf(seen)).toEqual([
    ...idsOf(cases).reverse(),
    ...cards.map(({ seq_no }) => `${seq_no}`).reverse(),
  ]);
  expect(seen[2]).toMatchObject({
    kind: 'card',
    case_id: cases[0].id,
    title: 'Zeppelin one',
    excerpt: '…ago. Long ago. Long ago. The zeppelin landed.',
  });
});

it('puts an exact id first, however it is typed and however many begin like it', async () => {
  const server = await startTestServer();
  const request = await requestSteps(server);
  const openGate = ({ caseId }) =>
    server.as('engineer').run(`/cases/${caseId}/gates`, { packet: { title: 'Correct the premium' } });
  await openGate(request);
  for (let more = 0; more < 12; more++) await openGate(await requestSteps(server));

  for (const [q, path, id] of [
    ['CS-1', '/search', 'CS-1'],
    [' cs 1 ', '/search', 'CS-1'],
    ['#ｇｔ－１', '/search', 'GT-1'],
    ['rq1', '/search', 'CS-1'],
    ['RQ-1', '/cases', 'CS-1'],
    ['GT-1', '/gates', 'GT-1'],
    ['PP-1', '/papers', 'PP-1'],
  ])
    expect(idsOf(await hits(server, q, path, { limit: 1 })), q).toEqual([id]);
  const { next } = await server.as('auditor').read('/cases?q=CS-1&limit=1');
  expect(idsOf(await hits(server, 'CS-1', '/cases', { cursor: next }))).toEqual([
    'CS-13',
    'CS-12',
    'CS-11',
    'CS-10',
  ]);
  expect(await hits(server, 'CS-1', '/cases', { state: 'closed' })).toEqual([]);
});

it('finds by its id what has no words in the index', async () => {
  const server = await startTestServer({ stories: ['premium-fix', 'held-excesses', 'leap-day'] });
  const { id } = await server.openCase();
  const question = { kind: 'question', payload: { text: 'Which one?' } };
  const { question_id, seq_no } = await server.as('agent').run(`/cases/${id}/messages`, question);
  for (const [q, hit] of [
    ['wr-1', { kind: 'write', id: 'WR-1' }],
    ['BT-1', { kind: 'batch', id: 'BT-1' }],
    ['SH-1', { kind: 'shape', id: 'SH-1' }],
    ['CL-1', { kind: 'card' }],
    ['HO-1', { kind: 'card' }],
    [question_id, { id: String(seq_no), case_id: id, excerpt: 'Which one?' }],
  ])
    expect((await hits(server, q))[0], q).toMatchObject(hit);
  for (const q of ['KP-9999', 'EX-9999', 'CL-9999']) expect(await hits(server, q)).toEqual([]);
});

it('finds no personal identifier that a customer wrote', async () => {
  const server = await startTestServer();
  const request = await requestSteps(server);
  await server.as('customer').run(`${request.path}/messages`, { text: 'Try quillon@alder.example instead' });
  expect(await hits(server, 'instead')).toMatchObject([
    { excerpt: expect.stringMatching(/^Try {email-\d+}/) },
  ]);
  expect(await hits(server, 'quillon')).toEqual([]);
});

it('finds a retired entry for staff alone, and all that version 0.1 stored', async () => {
  const first = await startTestServer();
  async function accepted(proposal) {
    const { id, row_version, artefact_hash } = await first
      .as('engineer')
      .run('/knowledge/proposals', proposal);
    const decision = { decision: 'approve', row_version, artefact_hash };
    await first.as('approver').run(`/knowledge/proposals/${id}/decide`, decision);
    return (await hits(first, 'zeppelin', '/knowledge/entries'))[0];
  }
  const entry = await accepted({
    content: { domain: 'ops', title: 'Mooring', body: 'Tie the zeppelin.' },
    reason: 'New',
  });
  await accepted({
    entry: { id: entry.id, row_version: entry.row_version },
    content: null,
    reason: 'It is gone',
  });
  const { id } = await first.openCase({ title: '客户的保险费' });
  await first.say(id, 'Found the gondola');

  async function expectAllFound(server) {
    for (const path of ['/search', '/knowledge/entries'])
      expect(await hits(server, 'zeppelin', path)).toMatchObject([{ id: entry.id, retired: true }]);
    for (const q of ['zeppelin', entry.id])
      expect((await server.as('agent').read(`/knowledge/entries?q=${q}`)).items).toEqual([]);
    expect(idsOf(await hits(server, '保险'))).toEqual([id]);
    expect(await hits(server, 'gondola')).toMatchObject([{ case_id: id }]);
  }
  await expectAllFound(first);

  await first.services.store.write(async (db) => {
    await db.deleteFrom('settings').where('name', '=', 'search.pairs').execute();
    await db.deleteFrom('search_documents').where('kind', '=', 'knowledge').execute();
    await db
      .updateTable('search_documents')
      .set({ words: 'cs 1 客户的保险费' })
      .where('subject_id', '=', id)
      .execute();
  });
  await first.stop();
  await expectAllFound(await startTestServer({ dataDir: first.dataDir }));
});
