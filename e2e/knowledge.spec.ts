import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

const TITLE = 'When the nightly renewal job fails';

test('an engineer’s change reaches agents once an approver has accepted its diff', async ({
  server,
  visit,
}) => {
  const page = await visit('engineer', '/knowledge');
  await page.getByRole('searchbox', { name: 'Search knowledge' }).fill('lapsed credit');
  await expect(page.getByRole('table', { name: 'Entries' }).getByRole('row')).toHaveCount(2);
  await expectAccessible(page);
  await page
    .getByRole('table', { name: 'Entries' })
    .getByRole('link', { name: 'Correcting a premium' })
    .click();
  await expect(page.getByRole('cell', { name: 'in force' })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Propose a change' }).click();
  const text = page.getByRole('textbox', { name: 'Text' });
  await text.fill(`${await text.inputValue()}\nMind the zeppelins.`);
  await page.getByRole('textbox', { name: 'Reason' }).fill('They are rated apart.');
  await page.getByRole('textbox', { name: 'Source cases' }).fill('CS-99999');
  await page.reload();
  await page.getByRole('button', { name: 'Propose it to the approvers' }).click();
  await expect(page.getByText('Source cases names CS-99999, which is not a case.')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('textbox', { name: 'Source cases' }).fill('cs-1');
  await page.getByRole('button', { name: 'Propose it to the approvers' }).click();
  await expect(page.getByText('someone else has to decide it')).toBeVisible();
  await expectLive(page);
  const found = async () => (await server.as('agent').read('/knowledge/entries?q=zeppelin')).items;
  expect(await found()).toEqual([]);

  const inbox = await visit('approver', '/inbox');
  await inbox.getByRole('link', { name: /Correcting a premium/ }).click();
  await expect(inbox.getByRole('group', { name: 'Differences' })).toContainText('+Mind the zeppelins.');
  await expect(inbox.getByText('Hash checked in this browser')).toBeVisible();
  await expectAccessible(inbox);
  await expect(inbox.getByRole('button', { name: 'Accept and give agents this version' })).toBeEnabled();
  await inbox.keyboard.press('a');
  await expect(inbox.getByRole('button', { name: 'Accept and give agents this version' })).toBeFocused();
  await inbox.keyboard.press('Enter');
  await expect(page.getByText('Accepted by Tomas Lindqvist')).toBeVisible();
  expect(await found()).toHaveLength(1);

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('zeppelin');
  await page.getByRole('option', { name: /Correcting a premium/ }).click();
  await expect(page.getByRole('region', { name: 'Source cases' })).toContainText('CS-1');
  await page.getByRole('radio', { name: 'History' }).check();
  await expect(page.getByRole('button', { name: /^Version/ })).toHaveText([
    /Version 2 · They are rated apart/,
    /Version 1/,
  ]);
  await expectAccessible(page);
});

test('a proposal whose base has moved shows both changes, and is brought up to date', async ({
  server,
  visit,
}) => {
  const page = await visit('engineer', '/knowledge/proposals');
  await expectLive(page);
  await page.getByRole('table', { name: 'Proposals' }).getByRole('link', { name: TITLE }).click();
  await expect(page.getByRole('region', { name: 'Proposed change' })).toContainText(
    'list the policies for each',
  );
  await expect(page.getByRole('region', { name: 'Accepted in the meantime' })).toContainText(
    'starts at 02:15',
  );
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Bring it up to date' }).click();
  const text = page.getByRole('textbox', { name: 'Text' });
  await expect(text).toHaveValue(/02:15[^]*list the policies for each/);

  // The entry moves once more, under the open draft.
  await text.fill(`${await text.inputValue()}\nThen close the incident.`);
  const [{ id }] = (await server.as('agent').read('/knowledge/entries?q=nightly+renewal')).items;
  const { row_version, content } = await server.as('agent').read(`/knowledge/entries/${id}`);
  const other = await server.as('agent').run('/knowledge/proposals', {
    entry: { id, row_version },
    content: { ...content, body: content.body.replace('21 days', '28 days') },
    reason: 'The notice period is longer now.',
  });
  await server.as('approver').run(`/knowledge/proposals/${other.id}/decide`, {
    decision: 'approve',
    row_version: 1,
    artefact_hash: other.artefact_hash,
  });
  await page.getByRole('button', { name: 'Merge it into my draft' }).click();
  await expect(text).toHaveValue(/28 days[^]*list the policies for each[^]*close the incident/);
  await page.getByRole('button', { name: 'Propose it to the approvers' }).click();
  await expect(page.getByRole('region', { name: 'Proposed change' })).toContainText(
    '+Then close the incident.',
  );
  await expect(page.getByText('In conflict')).toHaveCount(0);

  await page.getByRole('button', { name: 'Withdraw' }).click();
  await page.getByRole('button', { name: 'Withdraw the proposal' }).click();
  await expect(page.getByText('Withdrawn by Priya Raman')).toBeVisible();
});

test('a proposal that is sent back reaches its author, who revises it through a conflict', async ({
  server,
  visit,
}) => {
  const [{ id }] = (await server.as('agent').read('/knowledge/entries?q=nightly+renewal')).items;
  const { row_version, content } = await server.as('agent').read(`/knowledge/entries/${id}`);
  const propose = (persona, days) =>
    server.as(persona).run('/knowledge/proposals', {
      entry: { id, row_version },
      content: { ...content, body: content.body.replace('21 days', days) },
      reason: 'The notice period has changed.',
    });
  const [mine, theirs] = [await propose('engineer', '30 days'), await propose('agent', '28 days')];

  const approver = await visit('approver', `/knowledge/proposals/${mine.id}`);
  await approver.getByRole('button', { name: 'Ask for changes' }).click();
  await approver.getByLabel('Reason').fill('Working days, or calendar days?');
  await approver.getByRole('button', { name: 'Send it back to its author' }).click();
  await server.as('approver').run(`/knowledge/proposals/${theirs.id}/decide`, {
    decision: 'approve',
    row_version: 1,
    artefact_hash: theirs.artefact_hash,
  });

  const page = await visit('engineer', '/inbox');
  await page.getByRole('link', { name: /asked for changes to/ }).click();
  await page.getByRole('link', { name: 'Open the proposal' }).click();
  await page.getByRole('link', { name: 'Revise' }).click();
  await expect(page.getByText('Working days, or calendar days?')).toBeVisible();
  await page.getByRole('button', { name: 'Merge it into my draft' }).click();
  await expect(page.getByRole('group', { name: 'Theirs' })).toContainText('28 days');
  await page.getByRole('button', { name: 'Keep mine' }).click();
  const result = page.getByRole('textbox', { name: 'Result' });
  await result.fill((await result.inputValue()).replace('30 days', '30 calendar days'));
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Put the result in my draft' }).click();

  const title = page.getByRole('textbox', { name: 'Title' });
  await title.fill('x'.repeat(203));
  await expect(page.getByRole('alert')).toHaveText('Title is 3 characters over the limit of 200.');
  await title.fill(TITLE);
  await page.getByRole('combobox', { name: 'Domain' }).fill('a/b/c/d/e/f');
  await page.getByRole('button', { name: 'Propose it to the approvers' }).click();
  await expect(page.getByRole('alert')).toHaveText(/^Domain must be up to five names/);
  await expect(page.getByRole('combobox', { name: 'Domain' })).toBeFocused();
  await page.getByRole('combobox', { name: 'Domain' }).fill(content.domain);
  await page.getByRole('button', { name: 'Propose it to the approvers' }).click();
  await expect(page.getByRole('region', { name: 'Proposed change' })).toContainText('30 calendar days');
  expect(JSON.stringify(await server.as('engineer').read('/inbox'))).not.toContain('asked for changes to');
});
