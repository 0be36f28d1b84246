import { diceFor } from '#simulation/testing/dice.ts';
import { expect, expectAccessible, expectLive, PHONE, test } from './support/fixtures.ts';

const stream = (page) => page.getByRole('region', { name: 'Cards' });
const card = (page, text) => stream(page).getByText(text, { exact: true });
const shownCards = (page) =>
  stream(page)
    .getByRole('article')
    .evaluateAll((cards) => cards.map(({ dataset }) => Number(dataset.seq)));

async function caseWithCards(server, count) {
  const { id } = await server.openCase();
  const cards = [];
  for (let number = 1; number <= count; number++) cards.push(await server.say(id, `Step ${number}`));
  return { id, cards };
}

test('an engineer opens a case, notes on it, acts on it and finds it again', async ({ visit }) => {
  const page = await visit('engineer', '/cases');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'New case' }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Zebra crossing claims are doubled');
  await page.getByRole('combobox', { name: 'Customer' }).last().selectOption('Kestrel Fleet Services');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Open case' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Zebra crossing claims are doubled');

  await page.getByRole('textbox', { name: 'Note' }).fill('Seen twice this week');
  await page.keyboard.press('Control+Enter');
  await expect(card(page, 'Seen twice this week')).toBeVisible();

  for (const [action, verb] of [
    ['Pause', 'paused'],
    ['Resume', 'resumed'],
    ['Cancel', 'cancelled'],
    ['Reopen', 'reopened'],
    ['Close', 'closed'],
  ]) {
    await page.getByRole('button', { name: 'Actions' }).click();
    await page.getByRole('menuitem', { name: action }).click();
    await page.getByRole('textbox', { name: 'Reason' }).fill(`To ${action} it`);
    await page.getByRole('button', { name: `${action} case` }).click();
    await expect(page.getByRole('article', { name: `Priya Raman ${verb} the case` })).toContainText(
      `To ${action} it`,
    );
  }
  await expectAccessible(page);

  await page.getByRole('heading', { level: 1 }).click();
  await page.keyboard.type('gc');
  await page.getByRole('searchbox', { name: 'Search cases' }).fill('ZEBRA kestrel');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.reload();
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Zebra');
});

test('the stream resumes after a dropped hub and after a restart, with no card missing or doubled', async ({
  server,
  visit,
}) => {
  const { id } = await caseWithCards(server, 1);
  const page = await visit('engineer', `/cases/${id}`, { viewport: { width: 1360, height: 1400 } });
  const connection = page.getByRole('status', { name: 'Connection' });
  await expectLive(page);
  await page.getByRole('textbox', { name: 'Note' }).fill('Half a thought');

  await server.as('admin').run('/mock/switches', { hub_down: true });
  await expect(connection).toHaveText('Reconnecting');
  await server.say(id, 'While the hub was down');
  await server.act(id, 'assign', { owner_id: 'lead' });
  await server.as('admin').run('/mock/switches', { hub_down: false });
  await expect(card(page, 'While the hub was down')).toBeVisible();
  await expect(page.getByRole('complementary')).toContainText('Daniel Weiss');

  await server.restart(() => expect(connection).toHaveText('Reconnecting'));
  await server.say(id, 'Just after the restart');
  await expectLive(page);
  await server.say(id, 'Live again');

  const { items } = await server.as('engineer').read(`/cases/${id}/cards`);
  await expect.poll(() => shownCards(page)).toEqual(items.map(({ seq_no }) => seq_no));
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('Half a thought');
});

test('a long stream opens on its newest card, draws few, and follows only from the bottom', async ({
  server,
  visit,
}) => {
  const { id } = await caseWithCards(server, 180);
  const page = await visit('engineer', `/cases/${id}`);
  await expect(card(page, 'Step 180')).toBeInViewport();
  expect((await shownCards(page)).length).toBeLessThan(30);
  await expectLive(page);
  await server.say(id, 'Followed');
  await expect(card(page, 'Followed')).toBeInViewport();

  await expect(async () => {
    await stream(page).evaluate((scroller) => scroller.scrollTo(0, 0));
    await expect(card(page, 'Step 1')).toBeInViewport({ timeout: 500 });
  }).toPass();
  const before = await card(page, 'Step 1').boundingBox();
  await server.say(id, 'Not followed');
  await server.say(id, 'Nor this');
  await expect(page.getByRole('button', { name: '2 new' })).toBeVisible();
  expect(await card(page, 'Step 1').boundingBox()).toEqual(before);
  await page.getByRole('button', { name: '2 new' }).click();
  await expect(card(page, 'Nor this')).toBeInViewport();
});

test('a link opens on its card, and the filter narrows the stream', async ({ server, visit }) => {
  const { id, cards } = await caseWithCards(server, 130);
  await server.as('agent').run(`/cases/${id}/messages`, { kind: 'finding', payload: { text: 'The cause' } });
  const page = await visit('auditor', `/cases/${id}?card=${cards[19].seq_no}`);
  await expect(card(page, 'Step 20')).toBeInViewport();
  await page.getByRole('button', { name: 'Go to the newest' }).click();
  await expect(card(page, 'The cause')).toBeInViewport();

  await page.getByRole('combobox', { name: 'Filter by kind' }).selectOption('Findings');
  await expect(stream(page).getByRole('article')).toHaveCount(1);
  await stream(page).getByRole('button', { name: 'Raw JSON' }).click();
  await expect(stream(page)).toContainText('"kind": "finding"');
});

const lines = (count) => Array.from({ length: count }, (_, line) => `Line ${line + 1}`).join('\n');
const rowOf = (page, { seq_no }) => stream(page).locator(`[data-seq="${seq_no}"]`);

/** How far a card's top or bottom edge is from the stream's, once all in sight has loaded. */
async function gapAt(edge, page, shown) {
  await expect(stream(page).getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await expect(rowOf(page, shown)).toBeInViewport();
  const [row, view] = await Promise.all(
    [rowOf(page, shown), stream(page)].map((each) =>
      each.evaluate((it) => it.getBoundingClientRect().toJSON()),
    ),
  );
  return Math.abs(row[edge] - view[edge]);
}

test('links to ten random cards among 5,000 of mixed height each land on their card', async ({
  server,
  visit,
}) => {
  const { id } = await server.openCase();
  const dice = diceFor(1, 'cards');
  const post = (kind, text) => server.as('agent').run(`/cases/${id}/messages`, { kind, payload: { text } });
  const cards = [];
  while (cards.length < 5000) {
    // A question's card grows after it is drawn, when its form arrives.
    const next = () =>
      post(dice.weighted({ progress: 30, question: 1 }), lines(dice.pick([1, 1, 2, 5, 12, 60])));
    cards.push(...(await Promise.all(Array.from({ length: 50 }, next))));
  }
  const claim = await server.as('agent').run(`/cases/${id}/claims`, { claimed_outcome: lines(40) });
  await server.say(id, lines(60));
  const newest = await post('question', lines(9));

  const page = await visit('engineer', `/cases/${id}`);
  await expect.poll(() => gapAt('bottom', page, newest)).toBeLessThan(20);
  for (let link = 0; link < 10; link++) {
    const linked = dice.pick(cards);
    await page.goto(`${server.url}/cases/${id}?card=${linked.seq_no}`);
    await expectLive(page);
    await expect.poll(() => gapAt('top', page, linked)).toBeLessThan(2);
  }

  const phone = await visit('engineer', `/cases/${id}`, PHONE);
  await expect(rowOf(phone, newest).getByRole('button', { name: 'Send answer' })).toBeInViewport({
    ratio: 1,
  });
  const { claim: claimCard } = await server.as('engineer').read(`/cases/${id}/verdict`);
  for (const each of [page, phone, phone]) {
    await each.getByRole('link', { name: `See claim ${claim.id}` }).click();
    await expect.poll(() => gapAt('top', each, claimCard)).toBeLessThan(2);
    await expect(rowOf(each, claimCard).getByText('claimed that the work is done')).toBeInViewport();
    await stream(each).press('PageUp');
  }
});

test('an answer and a Reveal dialog outlast a flood of cards', async ({ server, visit }) => {
  const { id } = await server.openCase();
  const flood = () => Promise.all(Array.from({ length: 40 }, () => server.say(id, lines(4))));
  await server
    .as('agent')
    .run(`/cases/${id}/messages`, { kind: 'question', payload: { text: 'Which day?' } });
  const page = await visit('engineer', `/cases/${id}`);
  await expectLive(page);
  const answer = page.getByRole('textbox', { name: 'Answer' });
  await answer.pressSequentially('Monday, ');
  await flood();
  await expect(page.getByRole('button', { name: /^\d\d new$/ })).toBeVisible();
  await page.keyboard.type('going ahead');
  await expect(answer).toHaveValue('Monday, going ahead');
  await expect(answer).toBeInViewport();
  await page.getByRole('button', { name: 'Send answer' }).click();
  await expect(page.getByRole('article', { name: 'Priya Raman answered' })).toBeInViewport();

  await server
    .as('agent')
    .run(`/cases/${id}/papers`, { title: 'From joan@alder.example', markdown: 'Hello' });
  await stream(page).getByRole('button', { name: 'Reveal' }).click();
  const reason = page.getByRole('dialog').getByRole('textbox');
  await reason.pressSequentially('To ring ');
  await flood();
  const last = await server.say(id, 'The last');
  await expect(page.locator(`[data-seq="${last.seq_no}"]`)).toBeAttached();
  await page.keyboard.type('her back');
  await expect(reason).toHaveValue('To ring her back');
});

test('a note whose answer was lost is posted once, though it is sent again after a reload', async ({
  server,
  visit,
}) => {
  const { id } = await server.openCase();
  const page = await visit('engineer', `/cases/${id}`);
  const note = page.getByRole('textbox', { name: 'Note' });
  const posted = async () =>
    (await server.records()).filter(
      ({ kind, lineage }) => kind === 'message.posted' && lineage.case_id === id,
    );
  await page.route('**/messages', (route) => route.fetch(), { times: 1 });
  await note.fill('Rang her');
  await note.press('Control+Enter');
  await expect.poll(posted).toHaveLength(1);

  await page.reload();
  await expect(note).toHaveValue('Rang her');
  await note.press('Control+Enter');
  await expect(note).toHaveValue('');
  expect(await posted()).toHaveLength(1);
  await note.fill('Rang her');
  await note.press('Control+Enter');
  await expect.poll(posted).toHaveLength(2);
});

test('each tab keeps its own draft, a closed tab hands its draft on, and a sent one stays gone', async ({
  server,
  visit,
}) => {
  const { id } = await server.openCase();
  const note = (page) => page.getByRole('textbox', { name: 'Note' });
  const first = await visit('engineer', `/cases/${id}`);
  async function newTab() {
    const tab = await first.context().newPage();
    await tab.goto(`${server.url}/cases/${id}`);
    return tab;
  }
  await note(first).fill('From the first');
  await first.reload();
  await expect(note(first)).toHaveValue('From the first');
  const second = await newTab();
  await expect(note(second)).toHaveValue('');
  await note(second).fill('From the second');
  await first.reload();
  await expect(note(first)).toHaveValue('From the first');

  await note(first).press('Control+Enter');
  await expect(note(first)).toHaveValue('');
  await first.reload();
  await expect(note(first)).toHaveValue('');
  await second.close({ runBeforeUnload: true });
  await expect.poll(() => first.evaluate(() => JSON.stringify(localStorage))).toContain('From the second');
  await expect(note(await newTab())).toHaveValue('From the second');
  await expect(note(await newTab())).toHaveValue('');
});
