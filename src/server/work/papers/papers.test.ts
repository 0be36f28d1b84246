import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hashJson, sha256Hex } from '#core/json/hash.ts';
import { LIMITS } from '#core/service/limits.ts';
import { createAgent } from '#sdk/index.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const fixture = (name) => JSON.parse(readFileSync(`contracts/fixtures/${name}.json`, 'utf8'));
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

async function startWithCase() {
  const server = await startTestServer();
  const { id } = await server.openCase();
  const agent = createAgent({ url: server.url, token: 'demo-agent' });
  return {
    ...server,
    id,
    agent,
    store: (body) => server.as('agent').post(`/cases/${id}/papers`, body),
    upload: (name, bytes) =>
      server.as('engineer').post(`/cases/${id}/files?name=${encodeURIComponent(name)}`, Buffer.from(bytes)),
    textOf: async (paper) => (await agent.readPaper(paper.id, { hash: paper.hash })).bytes.toString(),
  };
}

test('a paper is versioned under its key, addressed by its content, and held to its contract', async () => {
  const { id, store, as } = await startWithCase();
  const brief = fixture('brief.valid');
  const first = (await store({ contract: 'brief', document: brief })).body;
  expect(first).toMatchObject({ key: 'brief', version: 1, title: brief.title, hash: hashJson(brief) });
  expect((await store({ contract: 'brief', document: brief })).body).toEqual({ ...first, unchanged: true });

  const { seam, ...lacking } = brief;
  // The contract binds a later version that does not name it.
  expect((await store({ key: 'brief', document: lacking })).body).toMatchObject({
    code: 'contract_violation',
    errors: [{ pointer: '/seam', rule: 'required' }],
  });
  for (const [body, code] of [
    [{ key: 'brief', markdown: 'Trust me' }, 'json_required'],
    [{ key: 'brief', contract: 'product', document: brief }, 'contract_changed'],
    [{ contract: 'novel', document: brief }, 'unknown_contract'],
    [{ document: brief }, 'key_required'],
    [{ key: 'empty' }, 'one_content'],
  ])
    expect((await store(body)).body).toMatchObject({ status: 422, code });

  const second = (await store({ key: 'brief', document: { ...brief, aside: 'Zeppelin' } })).body;
  expect(second).toMatchObject({ id: first.id, version: 2 });
  const read = (path) => as('auditor').read(path);
  expect((await read(`/papers/${first.id}/versions`)).items).toEqual([
    second,
    { ...first, latest_version: 2 },
  ]);
  expect(await read(`/papers/${first.id}/check?version=1`)).toEqual({ violations: [] });
  for (const filter of ['q=zeppel', `case_id=${id}&contract=brief`, `case_id=${id}&format=json&q=february`])
    expect((await read(`/papers?${filter}`)).items).toEqual([second]);
  expect((await read(`/papers?case_id=${id}&format=image`)).items).toEqual([]);
});

test('references resolve only against the versions of the same case', async () => {
  const { id, agent, store, as, openCase } = await startWithCase();
  const { ref } = await agent.storePaper(id, { title: 'Notes', markdown: 'One' });
  await agent.storePaper(id, { title: 'Notes', markdown: 'Two' });
  const foreign = await agent.storePaper((await openCase()).id, { title: 'Notes', markdown: 'One' });

  for (const kind of ['finding', 'question']) {
    const post = (refs) =>
      as('agent').post(`/cases/${id}/messages`, { kind, payload: { text: 'See' }, refs });
    expect((await post([ref])).status).toBe(201);
    expect((await post([foreign.ref, { ...ref, hash: sha256Hex('Three') }])).body.errors).toMatchObject([
      { pointer: '/refs/0/paper_id', rule: 'unknown_paper' },
      { pointer: '/refs/1/hash', rule: 'paper_hash' },
    ]);
  }
  expect((await agent.listCards(id, { kind: ['finding', 'question'] })).items).toHaveLength(2);
  expect(
    (await store({ contract: 'solution-packet', document: fixture('solution-packet.valid') })).body.errors,
  ).toMatchObject([{ pointer: '/steps/0/write_packet/paper_id', rule: 'unknown_paper' }]);
});

test('a token opens one version for one person for a minute, and every opening is recorded', async () => {
  const { store, as, advanceClock, records } = await startWithCase();
  const { id } = (await store({ title: 'Notes', markdown: 'One' })).body;
  const other = (await store({ title: 'Other', markdown: 'Else' })).body;
  const { token } = await as('auditor').run(`/papers/${id}/token`, {});
  await store({ title: 'Notes', markdown: 'Two' });
  const open = (persona, paperId = id) => as(persona).get(`/papers/${paperId}/content?token=${token}`);

  expect((await open('auditor')).body).toBe('One');
  expect((await open('auditor')).body).toBe('One');
  expect((await open('engineer')).body.code).toBe('paper_token_invalid');
  expect((await open('auditor', other.id)).body.code).toBe('paper_token_invalid');
  expect((await open('customer')).body.code).toBe('forbidden');
  await advanceClock(61);
  expect((await open('auditor')).body).toMatchObject({ status: 410, code: 'paper_token_expired' });

  const opening = { version: 1, by: { id: 'auditor' } };
  expect((await as('admin').read(`/papers/${id}/openings`)).items).toMatchObject([opening, opening]);
  expect((await records()).filter(({ target }) => target.id === id).map(({ kind }) => kind)).toEqual([
    'paper.stored',
    'paper.token_issued',
    'paper.stored',
    'paper.opened',
    'paper.opened',
  ]);
});

test('identifiers become handles, and revealing one takes a role and a reason', async () => {
  const { id, store, upload, textOf, as, agent, records } = await startWithCase();
  const note = (
    await store({ title: 'Call', markdown: 'Ann@Example.org or ann@example.org, on 020 7946 0958.' })
  ).body;
  const [, email, phone] = /^{(email-\d+)} or {\1}, on {(phone-\d+)}\.$/.exec(await textOf(note));
  expect(note.handles).toBe(2);
  const data = (await store({ key: 'data', document: { 'ann@example.org': { account: 12345678, rows: 3 } } }))
    .body;
  expect(JSON.parse(await textOf(data))).toEqual({
    [`{${email}}`]: { account: expect.stringMatching(/^{account-\d+}$/), rows: 3 },
  });
  const list = '\uFEFFphone\r\n020-7946-0958\r\n';
  const own = await as('agent').run(`/cases/${id}/files?name=own.csv`, Buffer.from(list));
  expect(await textOf(own)).toBe(`phone\r\n{${phone}}\r\n`);
  // If a person's text shared the handle, the agent would have confirmed a guess.
  expect([phone, await textOf((await upload('list.csv', list)).body)]).toEqual([
    'phone-1',
    'phone\r\n{phone-2}\r\n',
  ]);
  expect((await agent.listPapers({ q: 'ann', case_id: id })).items).toEqual([]);

  const reveal = (persona, reason, key) => as(persona).post(`/handles/${email}/reveal`, { reason }, { key });
  for (const persona of ['agent', 'auditor', 'customer'])
    expect((await reveal(persona, 'Curious')).status).toBe(403);
  expect((await reveal('engineer', ' ')).status).toBe(400);
  expect((await reveal('engineer', 'To write back', 'once')).body).toEqual({ value: 'Ann@Example.org' });
  expect((await reveal('engineer', 'To write back', 'once')).body).toEqual({ value: null });
  expect((await agent.listCards(id, { kind: ['reveal'] })).items).toMatchObject([
    { author: { id: 'engineer' }, payload: { handle: email, reason: 'To write back' } },
  ]);
  expect(JSON.stringify(await records())).not.toMatch(/example\.org|write back/i);
});

test("a file's type comes from its bytes, and none is served in a form that runs", async () => {
  const { id, upload, as, agent } = await startWithCase();
  for (const [name, bytes, format, media_type] of [
    ['scan.pdf', PNG, 'image', 'image/png'],
    ['photo.png', '<svg onload="alert(1)"/>', 'text', 'text/plain'],
    ['page.html', '<script>alert(1)</script>', 'text', 'text/plain'],
    ['fleet.csv', 'BMW,3\r\n', 'text', 'text/plain'],
    [' README.MD ', '\uFEFF# Hello\r\n', 'markdown', 'text/markdown'],
    ['letter.pdf', '%PDF-1.4\n%%EOF', 'file', 'application/pdf'],
  ]) {
    const paper = (await upload(name, bytes)).body;
    expect(paper, name).toMatchObject({ format, media_type, hash: sha256Hex(Buffer.from(bytes)) });
    const { token } = await as('engineer').run(`/papers/${paper.id}/token`, {});
    const { headers } = await as('engineer').get(`/papers/${paper.id}/content?token=${token}`);
    expect(headers.get('Content-Type')).toBe('application/octet-stream');
    expect(headers.get('Content-Disposition')).toMatch(/^attachment;/);
  }
  for (const [name, bytes, detail] of [
    ['none.txt', '', /is empty/],
    ['huge.bin', Buffer.alloc(LIMITS.fileBytes + 1), /25 MiB/],
  ])
    expect((await upload(name, bytes)).body.detail).toMatch(detail);

  const image = await agent.uploadPaper(id, { name: 'dot.png', bytes: PNG });
  expect((await agent.readPaper(image.id)).bytes).toEqual(PNG);
});

test('the SDK refuses bytes that were changed in the database', async () => {
  const { id, agent, services } = await startWithCase();
  const paper = await agent.storePaper(id, { title: 'Refund', markdown: 'Refund 82.00' });
  await services.store.write((db) =>
    db
      .updateTable('paper_contents')
      .set({ content: Buffer.from('Refund 820.00') })
      .where('hash', '=', paper.hash)
      .execute(),
  );
  await expect(agent.readPaper(paper.id)).rejects.toThrow('does not have the hash');
});
