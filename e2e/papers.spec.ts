import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name });

async function storeNote(server, markdown, caseId = undefined) {
  const id = caseId ?? (await server.openCase()).id;
  const stored = await server
    .as('agent')
    .run(`/cases/${id}/papers`, { key: 'note', title: 'Call notes', markdown });
  return { caseId: id, id: stored.id };
}

test('a solution packet is found, and reads like a document', async ({ visit }) => {
  const page = await visit('auditor', '/papers');
  await page.getByRole('searchbox').fill('three premiums rating');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Set the three premiums back to the rating sheet' }).click();
  await expect(page.getByText('The renewal import moved the decimal point.')).toBeVisible();
  const side = page.getByRole('complementary', { name: 'About this paper' });
  await expect(side).toContainText('Hash checked in this browser');
  await expect(side).toContainText('Meets its contract');
  await expect(side.getByRole('region', { name: 'Opened by' })).toContainText('Ruth Adeyemi');
  await expectAccessible(page);
});

test('versions are compared and downloaded, and a handle is revealed on the record', async ({
  server,
  visit,
}) => {
  const { id, caseId } = await storeNote(server, 'She wants a refund.\n');
  await storeNote(server, 'She wants a letter, at pat@alder.example\n', caseId);
  const page = await visit('engineer', `/papers/${id}`);
  await expect(page.getByText(/She wants a letter, at .*email-\d+/)).toBeVisible();
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toMatch(/^She wants a letter, at {email-\d+}\n$/);

  await button(page, /^Reveal email-/).click();
  await page.getByLabel('Reason').fill('To send the letter');
  await expectAccessible(page);
  await button(page, 'Reveal and record').click();
  await expect(page.getByRole('dialog')).toContainText('pat@alder.example');
  expect((await server.records()).at(-1)).toMatchObject({
    kind: 'handle.revealed',
    actor: { id: 'engineer' },
  });
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Compare with version 1' }).click();
  await expect(page.getByRole('region', { name: 'Changes from version 1 to version 2' })).toContainText(
    'refund',
  );
  await expectAccessible(page);
});

test('a token that expires on the way says so, and the paper opens with a new one', async ({
  server,
  visit,
}) => {
  const { id } = await storeNote(server, 'She wants a refund.');
  const delay = (page) =>
    page.route('**/content?*', (route) => server.advanceClock(61).then(() => route.continue()), { times: 1 });
  const page = await visit('approver', `/papers/${id}`, { before: delay });
  await expect(page.getByText('The token for this paper expired')).toBeVisible();
  await button(page, 'Open it again').click();
  await expect(page.getByText('She wants a refund.')).toBeVisible();
});

test('a tampered paper is neither shown nor saved', async ({ server, visit }) => {
  const { id } = await storeNote(server, 'Refund 40.00');
  const tamper = (page) => page.route('**/content?*', (route) => route.fulfill({ body: 'Refund 4000.00' }));
  const page = await visit('approver', `/papers/${id}`, { before: tamper });
  await expect(page.getByRole('alert')).toContainText('Version 1 has been altered');
  await expect(page.getByText('Hash does not match')).toBeVisible();
  await expect(page.getByText('Refund 4000.00')).toHaveCount(0);
  await expect(button(page, 'Download')).toBeDisabled();
});

test('uploaded HTML and SVG stay text, and never run', async ({ server, visit }) => {
  const { id } = await storeNote(server, 'To be replaced');
  const page = await visit('engineer', `/papers/${id}`);
  const script = '<script>window.ran = true</script>';
  for (const [name, text] of [
    ['page.html', `<!doctype html><h1>Hello</h1>${script}`],
    ['logo.svg', `<svg xmlns="http://www.w3.org/2000/svg" onload="window.ran = true">${script}</svg>`],
  ]) {
    await button(page, 'New version').click();
    await page.getByLabel('File').setInputFiles({ name, mimeType: 'text/html', buffer: Buffer.from(text) });
    await expectAccessible(page);
    await button(page, /^Store as version/).click();
    await expect(page.getByText(text)).toBeVisible();
  }
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test('a file that cannot be searched is marked, and storing it again says that nothing changed', async ({
  server,
  visit,
}) => {
  const { id } = await storeNote(server, 'To be replaced');
  const page = await visit('engineer', `/papers/${id}`);
  const buffer = Buffer.from('Zoë <zoe@alder.example>', 'latin1');
  for (const said of ['Not searched for personal details', 'Nothing new was stored']) {
    await button(page, 'New version').click();
    await page.getByLabel('File').setInputFiles({ name: 'old.eml', mimeType: 'message/rfc822', buffer });
    await button(page, /^Store as version/).click();
    await expect(page.getByText(said)).toBeVisible();
  }
});

test('an upload that finds the server busy is sent again by itself', async ({ server, visit }) => {
  const { id } = await storeNote(server, 'To be replaced');
  const page = await visit('engineer', `/papers/${id}`);
  const busy = { status: 429, headers: { 'Retry-After': '0' }, json: { code: 'busy' } };
  await page.route('**/files?*', (route) => route.fulfill(busy), { times: 2 });
  await button(page, 'New version').click();
  const buffer = Buffer.from('It got through');
  await page.getByLabel('File').setInputFiles({ name: 'late.txt', mimeType: 'text/plain', buffer });
  await button(page, /^Store as version/).click();
  await expect(page.getByText('It got through')).toBeVisible();
});

test('a sub-case reveals its own handles, and opens an inherited paper as it was handed over', async ({
  server,
  visit,
}) => {
  const { id, caseId } = await storeNote(server, 'She wants a refund.');
  const handover = await server.as('agent').run(`/cases/${caseId}/handovers`, {
    to_module: 'development',
    what: 'Mend the letters',
    why: 'They bounce',
    done_means: ['One reaches pat@alder.example'],
    paper_ids: [id],
  });
  const { row_version, artefact_hash } = handover;
  const answer = { decision: 'accept', predicted_minutes: 30, row_version, artefact_hash };
  await server.as('engineer').run(`/inbox/${handover.id}/decide`, answer);
  await storeNote(server, 'She wants a letter.', caseId);
  const { sub_case } = await server.as('engineer').read(`/handovers/${handover.id}`);

  const page = await visit('engineer', `/cases/${sub_case.id}`);
  await button(page, /^Reveal email-/).click();
  await page.getByLabel('Reason').fill('To try a letter');
  await button(page, 'Reveal and record').click();
  await expect(page.getByRole('dialog')).toContainText('pat@alder.example');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('article').last()).toContainText('To try a letter');
  await page.getByRole('region', { name: 'Papers' }).getByRole('link', { name: 'Call notes' }).click();
  await expect(page.getByText('She wants a refund.')).toBeVisible();
});
