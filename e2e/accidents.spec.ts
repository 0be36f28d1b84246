import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import {
  lastingShape,
  onPolicyDatabase,
  settingShape,
  writeSteps,
} from '#server/change/writes/testing/proposals.ts';
import { expect, expectAccessible, expectLive, PHONE, test } from './support/fixtures.ts';
import { witnessed, WITNESSED } from './support/witness.ts';

const SEED = Number(process.env.SEED ?? 13);
const STEPS = Number(process.env.STEPS ?? 24);
/** Full of shortcuts, with a space after an `a` to press the button that it would focus. */
const SENTENCE = 'just a rework, a jar\n';

const footer = (page) => page.getByRole('article').locator('footer');
const approve = (page) => footer(page).getByRole('button', { name: /^(Approve|Release)/ });
const openId = (page) => new URL(page.url()).searchParams.get('item');
const sentIds = async (page) => (await witnessed(page, 'sent')).map(({ id }) => id);

async function openInInbox(page, id) {
  await page.locator(`ul a[href$="item=${id}"]`).click();
  await expect(page).toHaveURL(new RegExp(`item=${id}$`));
}

/** Settles an item of any kind as someone else, by the Inbox's own route. */
async function settle(client, id) {
  const { kind, row_version, artefact_hash } = await client.read(`/inbox/${id}`);
  const refusal = { decision: 'reject', reason: 'Not now' };
  const choice = {
    question: { decision: 'answer', answer: 'Ask finance' },
    request: { decision: 'take' },
    version: { ...refusal, decision: 'request_changes' },
    register_review: { decision: 'approve' },
  }[kind];
  return client.post(`/inbox/${id}/decide`, { ...(choice ?? refusal), row_version, artefact_hash });
}

test('random keys, taps and held keys decide only what was on screen, while others decide, revise and add', async ({
  server,
  visit,
}) => {
  test.slow();
  const { caseId, propose } = await writeSteps(server);
  let added = 0;
  const additions = [
    () => server.openGate({ packet: { title: `Letter ${added++}`, risk: 'high' } }, caseId),
    () => server.openGate({ approvals_required: 2, packet: { title: `Refund ${added++}` } }, caseId),
    () => propose(settingShape('policies', 'holder'), { id: 1041, value: `Holder ${added++}` }),
    () => propose('set-excess', { id: 10542, excess: `${added++}.00` }),
  ];
  for (let index = 0; index < 12; index++) await additions[index % 3]();
  const start = (await server.records()).length;
  const page = await visit('approver', '/inbox', { ...WITNESSED, hasTouch: true });
  await expectLive(page);
  const { keyboard } = page;

  const others = {
    nothing: async () => {},
    add: (pick) => additions[pick % additions.length](),
    decide: () => settle(server.as('approver2'), openId(page)),
    async approve() {
      const { body: gate } = await server.as('approver2').get(`/gates/${openId(page)}`);
      if (gate.id) await server.decide('approver2', gate);
    },
    async revise() {
      const { body: gate } = await server.as('agent').get(`/gates/${openId(page)}`);
      const packet = { title: `Revision ${added++}` };
      if (gate.id)
        await server.as('agent').post(`/gates/${gate.id}/revise`, { row_version: gate.row_version, packet });
    },
  };
  /** Moves to a waiting gate or batch as a person would, and waits until it can be decided. */
  async function readNext(pick) {
    await additions[0]();
    const { items } = await server.as('approver').read('/inbox');
    const choices = items.filter(({ kind, id }) => ['gate', 'batch'].includes(kind) && id !== openId(page));
    const { id } = choices[pick % choices.length];
    await openInInbox(page, id);
    await expect(page.getByRole('article').getByText(id, { exact: true }).first()).toBeVisible();
    await expect(approve(page)).toBeEnabled();
    return id;
  }
  async function untilAnswered(id) {
    await expect(page.getByRole('status', { name: 'Your last decision' })).toContainText(id);
    await expect(page).not.toHaveURL(new RegExp(`item=${id}$`));
  }
  async function hold(key, until) {
    await keyboard.down(key);
    await until();
    for (let repeat = 0; repeat < 3; repeat++) await keyboard.down(key);
    await keyboard.up(key);
  }

  const mine = {
    async keys({ keys, pick }, meanwhile) {
      await Promise.all([
        meanwhile(),
        (async () => {
          for (const key of keys) await keyboard.press(key, { delay: pick % 120 });
        })(),
      ]);
    },
    async taps({ pick }, meanwhile) {
      await meanwhile();
      const { x, y, height } = await page.getByRole('main').boundingBox();
      // Along the row where the deciding buttons are.
      for (const step of [1, 2, 3])
        await page.touchscreen.tap(x + 560 + ((pick * step) % 400), y + height - 55);
    },
    async tapTwice({ pick }) {
      const id = await readNext(pick);
      const { x, y } = await approve(page).boundingBox();
      await page.touchscreen.tap(x + 9, y + 9);
      await untilAnswered(id);
      await page.touchscreen.tap(x + 9, y + 9);
    },
    async holdEnter({ pick }) {
      const id = await readNext(pick);
      const before = await sentIds(page);
      await keyboard.press('a');
      await hold('Enter', async () => {
        await untilAnswered(id);
        await footer(page)
          .getByRole('button')
          .first()
          .focus({ timeout: 2000 })
          .catch(() => {});
      });
      expect(await sentIds(page)).toEqual([...before, id]);
    },
    async typeReason({ pick }, meanwhile) {
      const id = await readNext(pick);
      const before = await sentIds(page);
      await keyboard.press('r');
      const field = footer(page).getByRole('textbox', { name: 'Reason' });
      await field.fill('');
      await Promise.all([meanwhile(), keyboard.type(SENTENCE.repeat(2), { delay: 20 })]);
      await expect(field).toBeFocused();
      await expect(field).toHaveValue(SENTENCE.repeat(2));
      expect([openId(page), await sentIds(page)]).toEqual([id, before]);
    },
  };

  const step = fc.record({
    act: fc.constantFrom('keys', 'keys', 'keys', ...Object.keys(mine)),
    other: fc.constantFrom(...Object.keys(others)),
    keys: fc.array(fc.constantFrom(...'jjkaar x', 'Enter', 'Enter', 'Control+Enter', 'Escape', 'PageDown'), {
      minLength: 3,
      maxLength: 8,
    }),
    pick: fc.nat(10_000),
  });
  for (const each of fc.sample(step, { seed: SEED, numRuns: STEPS, unbiased: true })) {
    await expect(page).toHaveURL(/item=/);
    await test.step(`${each.act}, while others ${each.other}`, () =>
      mine[each.act](each, () => others[each.other](each.pick)));
  }

  await expect(page.locator('footer .animate-spin')).toHaveCount(0);
  const log = await witnessed(page);
  const presses = log.flatMap((entry, index) =>
    entry.kind === 'sent'
      ? {
          sent: entry.id,
          ...log
            .slice(0, index)
            .findLast(
              ({ kind, key }) => kind === 'press' && (key === undefined || key === 'Enter' || key === ' '),
            ),
        }
      : [],
  );
  for (const press of presses) {
    expect(press).toMatchObject({ id: press.sent, isOnControl: true });
    expect(press.shownFor).toBeGreaterThan(900);
  }
  const recorded = (await server.records())
    .slice(start)
    .filter(
      ({ actor, kind }) =>
        actor.id === 'approver' && /decided|approved/.test(kind) && kind !== 'shape.approved',
    );
  expect(recorded.length).toBeGreaterThan(STEPS / 10);
  for (const { target, action, hashes } of recorded) {
    // To strike a whole batch is to release nothing, which has a hash of its own.
    const hash = action.actual === 'strike' ? expect.any(String) : hashes.artefact;
    expect(presses).toContainEqual(expect.objectContaining({ id: target.id, hash }));
  }
});

test('every kind of item starts inert, and keeps what is being typed when someone else settles it', async ({
  server,
  visit,
}) => {
  test.slow();
  const caseId = (await server.openCase()).id;
  await server
    .as('agent')
    .run(`/cases/${caseId}/messages`, { kind: 'question', payload: { text: 'Which one?' } });
  await server
    .as('agent')
    .run(`/cases/${caseId}/shapes`, { shape: settingShape('policies', 'holder'), why: 'Routine' });
  const page = await visit('lead', '/inbox', WITNESSED);
  await expectLive(page);
  const { items } = await server.as('lead').read('/inbox');

  for (const kind of [
    'gate',
    'batch',
    'question',
    'request',
    'handover',
    'knowledge',
    'version',
    'exception',
  ]) {
    await test.step(kind, async () => {
      const { id, role } = items.findLast((item) => item.kind === kind);
      await openInInbox(page, id);
      await expect.poll(() => witnessed(page, 'drawn')).toContainEqual({ kind: 'drawn', id, wasInert: true });
      await page.keyboard.press(['question', 'request'].includes(kind) ? 'a' : 'r');
      await page.keyboard.type('Not this, ');
      const field = footer(page).getByRole('textbox');

      expect((await settle(server.as(role === 'engineer' ? 'engineer' : 'approver2'), id)).status).toBe(200);
      await expect(footer(page)).toContainText('What you typed is still here');
      await page.keyboard.type(SENTENCE);
      await page.keyboard.press('Control+Enter');
      await expect(field).toBeFocused();
      await expect(field).toHaveValue(`Not this, ${SENTENCE}`);
      expect([openId(page), await sentIds(page)]).toEqual([id, []]);
    });
  }
  await expectAccessible(page);
});

test('so do a write of unknown outcome, a notice and an overdue review', async ({ server, visit }) => {
  const { propose, decideGate, outcomeOf } = await writeSteps(server);
  const deaf = createServer(({ socket }) => socket.destroy())
    .listen(0, '127.0.0.1')
    .unref();
  await once(deaf, 'listening');
  const settings = { title: 'Printer', kind: 'http', address: `http://127.0.0.1:${deaf.address().port}` };
  await server.as('admin').run('/control/connectors', { id: 'printer', settings });
  const lost = await propose(lastingShape([{ method: 'POST', path: '/jobs' }], { connector: 'printer' }));
  const stale = await propose(settingShape('policies', 'holder'), { id: 1041, value: 'Ada Quist' });
  onPolicyDatabase(server.dataDir, "update policies set holder = 'Eilidh Grant' where id = 1041");
  for (const { gate_id } of [lost, stale]) await decideGate(gate_id);
  await outcomeOf(stale);

  async function openInert(persona, kind) {
    const find = async () =>
      (await server.as(persona).read('/inbox')).items.findLast((item) => item.kind === kind);
    await expect.poll(find).toBeDefined();
    const item = await find();
    const page = await visit(persona, `/inbox?item=${item.id}`, WITNESSED);
    await expectLive(page);
    await expect
      .poll(() => witnessed(page, 'drawn'))
      .toEqual([{ kind: 'drawn', id: item.id, wasInert: true }]);
    const decide = (other, choice) =>
      server.as(other).run(`/inbox/${item.id}/decide`, {
        ...choice,
        row_version: item.row_version,
        artefact_hash: item.artefact_hash,
      });
    async function expectNothingSent() {
      await page.keyboard.press('Control+Enter');
      expect([openId(page), await sentIds(page)]).toEqual([item.id, []]);
    }
    return { page, decide, expectNothingSent };
  }

  const write = await openInert('approver', 'write');
  await footer(write.page).getByRole('button', { name: 'All of it landed' }).click();
  await write.page.keyboard.type('In the tray, ');
  await write.decide('approver2', { decision: 'not_landed', reason: 'The tray is empty.' });
  await expect(footer(write.page)).toContainText('What you typed is still here');
  await write.page.keyboard.type(SENTENCE);
  await expect(footer(write.page).getByRole('textbox')).toHaveValue(`In the tray, ${SENTENCE}`);
  await write.expectNothingSent();

  const notice = await openInert('approver', 'notice');
  await footer(notice.page).getByRole('button', { name: 'Dismiss' }).focus();
  await notice.decide('approver', { decision: 'dismiss' });
  await expect(footer(notice.page)).toContainText('This has been dealt with');
  await notice.expectNothingSent();

  await server.advanceClock(40 * 86_400);
  const review = await openInert('admin', 'register_review');
  const day = footer(review.page).getByLabel('Next review by');
  await day.focus();
  await review.decide('admin', { decision: 'approve' });
  await expect(footer(review.page)).toContainText('It has been reviewed');
  await expect(day).toBeFocused();
  await review.expectNothingSent();
});

test("a customer's acceptance starts inert, and keeps their reason when the summary is withdrawn", async ({
  server,
  visit,
}) => {
  const request = await requestSteps(server);
  await request.take();
  await request.ask();
  const page = await visit('customer', `${request.path}/acceptance`, { ...PHONE, ...WITNESSED });
  const accept = await page.waitForFunction(
    () =>
      [...document.querySelectorAll('button')].find(({ textContent }) => textContent.startsWith('Accept'))
        ?.outerHTML,
  );
  expect(await accept.jsonValue()).toContain('aria-disabled="true"');
  await page.getByRole('button', { name: 'Something is still wrong' }).click();
  await page.keyboard.type('Not this, ');

  await server.act(request.caseId, 'cancel', { reason: 'Duplicate' });
  await expect(page.getByText('What you typed is still here')).toBeVisible();
  await page.keyboard.type(SENTENCE);
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('textbox')).toHaveValue(`Not this, ${SENTENCE}`);
  expect(await sentIds(page)).toEqual([]);
});

test('on a phone, a second tap decides nothing, and nor does a press held until the button is live', async ({
  server,
  visit,
}) => {
  const urgent = (title) => server.openGate({ expires_in_s: 600, packet: { title } });
  const [first, second, third] = [await urgent('First'), await urgent('Second'), await urgent('Third')];
  const page = await visit('approver', `/inbox?item=${first.id}`, { ...PHONE, ...WITNESSED });
  await expect(approve(page)).toBeEnabled();
  const { x, y } = await approve(page).boundingBox();
  // The app's timers stand still, so that however slow this machine is, the first second has not passed.
  await page.evaluate(() => {
    const later = globalThis.setTimeout;
    globalThis.heldTimers = [];
    globalThis.setTimeout = (run, ms, ...rest) =>
      ms === 1000 ? -globalThis.heldTimers.push(run) : later(run, ms, ...rest);
  });
  const passTheSecond = () => page.evaluate(() => globalThis.heldTimers.splice(0).forEach((run) => run()));

  await page.touchscreen.tap(x + 9, y + 9);
  await expect(page.getByRole('heading', { name: 'Second' })).toBeVisible();
  await page.touchscreen.tap(x + 9, y + 9);

  await page.mouse.move(x + 9, y + 9);
  await page.mouse.down();
  await passTheSecond();
  await expect(approve(page)).toBeEnabled();
  await page.mouse.up();
  await page.keyboard.press('a');
  expect(await sentIds(page)).toEqual([first.id]);

  await page.keyboard.down('Enter');
  await expect(page.getByRole('heading', { name: 'Third' })).toBeVisible();
  await passTheSecond();
  await expect(approve(page)).toBeEnabled();
  await approve(page).focus();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  expect(await sentIds(page)).toEqual([first.id, second.id]);
  expect((await server.as('agent').read(`/gates/${third.id}`)).state).toBe('open');
});

test('keys meant for a field are no shortcuts, though the field has gone or never opened', async ({
  server,
  visit,
}) => {
  const gate = await server.openGate({ expires_in_s: 600 });
  const page = await visit('approver', `/inbox?item=${gate.id}`, WITNESSED);
  await expect(approve(page)).toBeEnabled();

  await page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
  await page.evaluate(() => document.activeElement.remove());
  await page.keyboard.type(`a ${SENTENCE}`);
  await expect(page.getByText('The field that you were typing in has gone')).toBeVisible();
  await page.keyboard.press('Escape');

  await page.keyboard.type(`not ${SENTENCE}`);
  expect([openId(page), await sentIds(page)]).toEqual([gate.id, []]);
  await page.keyboard.press('Escape');
  await page.keyboard.press('j');
  await expect(page).not.toHaveURL(new RegExp(`${gate.id}$`));
});

test('a refusal that comes after the person has moved on is shown, and an acceptance does not move them again', async ({
  server,
  visit,
}) => {
  const gates = [];
  for (const title of ['First', 'Second', 'Third', 'Fourth'])
    gates.push(await server.openGate({ expires_in_s: 600, packet: { title } }));
  const page = await visit('approver', `/inbox?item=${gates[0].id}`);
  async function approveAndLeaveFor(next, meanwhile = () => {}) {
    const held = new Promise((resolve) => void page.route('**/decide', resolve, { times: 1 }));
    await approve(page).click();
    const route = await held;
    await openInInbox(page, next.id);
    await meanwhile();
    await route.continue();
  }

  await approveAndLeaveFor(gates[1], () => server.decide('approver2', gates[0], 'reject', 'No'));
  await expect(page.getByRole('alert')).toHaveText(
    new RegExp(`Your decision on ${gates[0].id} was not recorded.*Amara Okafor has already decided`),
  );
  await approveAndLeaveFor(gates[3]);
  await expect(page.getByText(`Approved: ${gates[1].id}`)).toBeVisible();
  expect(openId(page)).toBe(gates[3].id);
});

test('a Studio draft that its author edits while it is open asks for a new look', async ({
  server,
  visit,
}) => {
  const author = server.as('engineer');
  const { id } = (await server.as('approver').read('/inbox')).items.find(({ kind }) => kind === 'version');
  const read = () => author.read(`/studio/artefacts/${id}`);
  async function step(name, fields) {
    const answer = await author.run(`/studio/artefacts/${id}${name}`, {
      row_version: (await read()).row_version,
      ...fields,
    });
    if (name) await author.read(`/studio/runs/${answer.id}?wait=50`);
  }
  const page = await visit('approver', `/inbox?item=${id}`, WITNESSED);
  await expectLive(page);
  await footer(page).getByRole('button', { name: 'Ask for changes' }).click();
  await page.keyboard.type('Why block?');

  await step('', { content: { ...(await read()).draft.content, title: 'Helpdesk' } });
  await step('/try', { input: { case_type: 'incident' } });
  await step('/evaluate');
  await expect(footer(page).getByText('This changed while you had it open')).toBeVisible();
  await expect(footer(page).getByRole('textbox')).toBeFocused();
  await page.keyboard.press('Control+Enter');
  expect(await sentIds(page)).toEqual([]);
  await expectAccessible(page);

  await footer(page).getByRole('button', { name: 'I have read it again' }).click();
  await expect(footer(page).getByRole('textbox')).toHaveValue('Why block?');
  await footer(page).getByRole('button', { name: 'Cancel' }).click();
  await approve(page).click();
  await expect(page.getByText(`Approved: ${id}`)).toBeVisible();
});
