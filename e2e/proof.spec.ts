import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  saveFrom,
  test,
} from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name });

function inStore({ dataDir }, statement) {
  const database = new Database(join(dataDir, 'countersign.db'));
  database.exec(statement).close();
}

/** Opens a page at localhost, since a passkey needs a host name, with Chromium's virtual authenticator. */
async function withAuthenticator(server, visit, persona, path) {
  const url = server.url.replace('127.0.0.1', 'localhost');
  const page = await visit(persona, '/inbox', { alsoAllow: [url] });
  const session = await page.context().newCDPSession(page);
  await session.send('WebAuthn.enable');
  const plugIn = async (transport) =>
    (
      await session.send('WebAuthn.addVirtualAuthenticator', {
        options: {
          protocol: 'ctap2',
          transport,
          hasResidentKey: true,
          hasUserVerification: true,
          isUserVerified: true,
        },
      })
    ).authenticatorId;
  const authenticatorId = await plugIn('internal');
  await page.goto(`${url}/proof`);
  await page.evaluate(() => localStorage.setItem('countersign.guide', 'dismissed'));
  await page.goto(`${url}${path}?as=${persona}`);
  return {
    page,
    url,
    setVerified: (isUserVerified) =>
      session.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
  };
}

test('an approver enrols a passkey and signs, and an outsider reads the proof with no sign-in', async ({
  server,
  visit,
}) => {
  inStore(
    server,
    `update policies_in_force set document = replace(document, '"effect":"gate"', '"effect":"gate","passkey":true')`,
  );
  const { id } = await server.openCase({ title: 'Policy HM-1031 is overcharged' });
  const sql = "UPDATE policies SET premium = '410.00' WHERE id = 1031";
  const write = await server.as('agent').run(`/cases/${id}/writes`, {
    title: 'Correct the premium',
    why: 'A typo.',
    connector: 'policy-db',
    sql,
  });

  const { page, url, setVerified } = await withAuthenticator(
    server,
    visit,
    'approver',
    `/gates/${write.gate_id}`,
  );
  await expect(button(page, /^Approve and/)).toBeDisabled();
  await page.getByRole('link', { name: 'Enrol one' }).click();
  await button(page, 'Enrol a passkey').click();
  await page.getByLabel('Name').fill('Work laptop');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Passkeys' })).toContainText('Work laptop for localhost');
  await expectAccessible(page);
  const [{ fingerprint }] = (await server.as('approver').read('/passkeys')).items;

  await page.goto(`${url}/gates/${write.gate_id}`);
  await setVerified(false);
  await button(page, /^Approve and/).click();
  await expect(page.getByRole('alert')).toContainText('No passkey was used, so nothing was sent');
  await setVerified(true);
  await page.reload();
  await button(page, /^Approve and/).click();
  await expect(page.getByText(/approved this with a passkey/)).toBeVisible();
  await server.as('agent').read(`/writes/${write.id}?wait=30`);
  const claim = await server
    .as('agent')
    .run(`/cases/${id}/claims`, { claimed_outcome: 'The premium is 410.00.' });
  await server.as('agent').read(`/claims/${claim.id}?wait=30`);

  await page.goto(`${url}/cases/${id}`);
  await expect(page.getByRole('article').last()).toContainText('by checks that the agent did not choose');
  const proof = await saveFrom(button(page, 'Download proof'));
  await page.getByRole('link', { name: 'Read the proof' }).click();
  await expect(page.getByText('That key came from this server')).toBeVisible();
  await page.goto(`${url}/control/ledger`);
  const key = readFileSync(await saveFrom(button(page, 'Download verifier key')), 'utf8');

  const outsider = await visit(null, '/proof', {
    ...PHONE,
    before: (blank) => blank.route('**/api/**', (route) => route.abort()),
  });
  async function verify(buffer) {
    await outsider
      .getByLabel('File')
      .setInputFiles({ name: 'proof.json', mimeType: 'application/json', buffer });
    await outsider.getByLabel('Verifier key').fill(` ${key} `);
    await button(outsider, 'Verify the proof').click();
  }
  await verify(readFileSync(proof));
  await expect(outsider.getByRole('heading', { level: 2 })).toHaveText(
    `The proof of ${id} holds, and shows that its claim is verified`,
  );
  await expect(outsider.getByRole('region', { name: 'What happened' })).toContainText(
    `signed that with the passkey ${fingerprint}`,
  );
  await expectAccessible(outsider);
  await expectNoSidewaysScroll(outsider);
  await outsider.emulateMedia({ media: 'print' });
  await expect(outsider.getByRole('button')).toHaveCount(0);
  await outsider.emulateMedia({ media: 'screen' });
  await verify(Buffer.from(readFileSync(proof, 'utf8').replaceAll('410.00', '1.00')));
  await expect(outsider.getByRole('alert')).toContainText(/does not hold.*At \/contents\/\d+/);
  await verify(Buffer.from('{}'));
  await expect(outsider.getByRole('alert')).toContainText('This is not a Countersign proof');

  const admin = await visit('admin', '/control/people/approver');
  await button(admin, 'Reset passkeys…').click();
  await button(admin, 'Remove their passkeys').click();
  await page.goto(`${url}/inbox`);
  await page.getByRole('link', { name: /removed your passkeys/ }).click();
  await page.getByRole('link', { name: 'Open your passkeys' }).click();
  await button(page, 'Enrol a passkey').click();
  await page.getByLabel('Name').fill('New laptop');
  await button(page, 'Make the passkey').click();
  await button(page, 'Remove New laptop').click();
  await button(page, 'Remove the passkey').click();
  await expect(page.getByText('None is enrolled.')).toBeVisible();
});

test('Control finds an edited card, and a browser proves that the ledger only grew', async ({
  server,
  visit,
}) => {
  const page = await visit('auditor', '/control/ledger');
  const contents = page.getByRole('region', { name: 'Stored contents' });
  await button(page, 'Compare the contents').click();
  await expect(contents).toContainText(/All [\d,]+ stored contents match/);
  const { seq_no } = await server.say((await server.openCase()).id, 'Nothing is wrong');
  inStore(server, `update cards set content = replace(content, 'Nothing', 'Much') where seq_no = ${seq_no}`);
  await button(page, 'Compare the contents').click();
  await expect(contents).toContainText(`The card of record ${seq_no} was changed in the store`);
  await expectAccessible(page);

  await button(page, 'Verify in this browser').click();
  await expect(page.getByText('This browser will remember it')).toBeVisible();
  await server.openCase();
  await page.reload();
  await expect(page.getByText(/this browser has proved that the ledger only grew/)).toBeVisible();

  // A server that still shows the remembered record, and whose proof is false.
  await server.openCase();
  await page.route('**/ledger/consistency*', async (route) => {
    const { proof } = await (await route.fetch()).json();
    await route.fulfill({ json: { proof: proof.with(0, `${'A'.repeat(43)}=`) } });
  });
  await page.reload();
  await expect(page.getByRole('alert', { name: 'Ledger alarm' })).toContainText('the ledger was rewritten');
});
