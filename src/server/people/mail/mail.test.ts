import { expect, it, onTestFinished } from 'vitest';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { teamSteps } from '../teams/testing/teams.ts';
import { startMailbox } from './testing/mailbox.ts';

async function start(options = {}) {
  const mailbox = options.mailbox ?? (await startMailbox());
  onTestFinished(() => mailbox.close());
  const server = await startTestServer({ env: mailbox.env, dataDir: options.dataDir });
  const { as, services } = server;
  return {
    ...server,
    mailbox,
    async giveAddress(persona) {
      const { row_version } = await as('admin').read(`/control/roles/${persona}`);
      await as('admin').run(`/control/roles/${persona}/details`, {
        row_version,
        email: `${persona}@mail.test`,
      });
    },
    /** What has arrived for the addresses that a test gave, since the last look. One job queues and another sends. */
    async arrivals() {
      await services.jobs.settle();
      await services.jobs.settle();
      return mailbox.received.splice(0).filter(({ to }) => to.endsWith('@mail.test'));
    },
  };
}

it('mails an invitation and a reset, whose links work and are not in the store', async () => {
  const { as, arrivals, withToken, services, mailbox, advanceClock } = await start();
  mailbox.refusal = [451, 'Try later'];
  const invited = await as('admin').run('/control/invitations', {
    name: 'Noor\r\nBcc: x@y.test',
    email: ' Noor@Mail.test ',
    roles: ['auditor'],
  });
  expect(invited.mailed).toBe(true);
  expect(await arrivals()).toEqual([]);
  const token = invited.link.split('#')[1];
  expect(JSON.stringify(await services.store.db.selectFrom('mail_queue').selectAll().execute())).not.toMatch(
    new RegExp(`${token}|noor`),
  );

  mailbox.refusal = undefined;
  await advanceClock(700);
  expect(await arrivals()).toMatchObject([
    {
      to: 'noor@mail.test',
      subject: 'You are invited to Countersign',
      text: expect.stringContaining(invited.link),
    },
  ]);
  const { link } = await as('admin').run(`/control/accounts/${invited.person_id}/reset`);
  const [{ text }] = await arrivals();
  expect(text).toContain(link);
  expect((await withToken().post('/sign-in/link', { token: /#(\S+)/.exec(text)[1] })).body.email).toBe(
    'noor@mail.test',
  );
});

it('tells each person at once, daily or never, once, and with no word of the gate', async () => {
  const { as, giveAddress, arrivals, openGate, advanceClock, url, decide } = await start();
  for (const persona of ['approver', 'approver2', 'lead']) await giveAddress(persona);
  await as('approver2').run('/me/mail', { often: 'daily' });
  await as('lead').run('/me/mail', { often: 'never' });
  const gate = await openGate({ packet: { title: 'Pay Imani Reid' } });
  const mails = await arrivals();
  expect(mails).toMatchObject([
    {
      to: 'approver@mail.test',
      subject: `Gate ${gate.id} on ${gate.case_id} waits for you`,
      text: expect.stringContaining(`${url}/gates/${gate.id}\n`),
    },
  ]);
  expect(JSON.stringify(mails)).not.toContain('Imani');
  await decide('approver', await openGate());
  await openGate();
  expect((await arrivals()).filter(({ text }) => text.includes(`/gates/${gate.id}\n`))).toEqual([]);
  await advanceClock(86_400);
  expect(await arrivals()).toMatchObject([{ to: 'approver2@mail.test', subject: '2 things wait for you' }]);
  expect((await as('approver2').read('/me')).mail).toBe('daily');
});

it('mails the team again when a gate is chased, and then its fallback', async () => {
  const server = await start();
  const [{ giveAddress, arrivals, openGate, advanceClock }, { addTeam }] = [server, teamSteps(server)];
  for (const persona of ['approver', 'lead']) await giveAddress(persona);
  await addTeam('duty', ['lead']);
  await addTeam('desk', ['approver'], {
    modules: ['support'],
    chase_after_hours: 1,
    fallback: { team: 'duty', after_hours: 2 },
  });
  await openGate();
  expect(await arrivals()).toMatchObject([{ to: 'approver@mail.test' }]);
  await advanceClock(3700);
  expect(await arrivals()).toMatchObject([
    { to: 'approver@mail.test', subject: expect.stringContaining('is overdue') },
  ]);
  await advanceClock(3600);
  expect((await arrivals()).map(({ to }) => to).sort()).toEqual(['approver@mail.test', 'lead@mail.test']);
});

it("tells engineers of a customer's request, and that customer alone of its summary", async () => {
  const server = await start();
  for (const persona of ['engineer', 'customer', 'customer2']) await server.giveAddress(persona);
  const request = await requestSteps(server);
  expect(await server.arrivals()).toMatchObject([{ to: 'engineer@mail.test' }]);
  await request.take();
  await request.ask();
  expect(await server.arrivals()).toMatchObject([
    { to: 'customer@mail.test', subject: `Your request ${request.id} is ready for you to accept` },
  ]);
});

it('loses nothing while the mail server is down and ours restarts, and gives up only on an unknown recipient', async () => {
  const first = await start();
  await first.giveAddress('admin');
  await first.mailbox.close();
  await first.as('admin').run('/control/mail/test', {});
  await first.arrivals();
  expect(await first.as('admin').read('/control/mail')).toMatchObject({
    waiting: 1,
    sent_at: null,
    fault: expect.stringContaining('ECONNREFUSED'),
  });
  await first.stop();

  const { as, arrivals, mailbox, advanceClock } = await start(first);
  mailbox.refusal = [554, '5.7.1 Relay access denied'];
  await mailbox.open();
  await advanceClock(700);
  expect(await arrivals()).toEqual([]);
  mailbox.refusal = undefined;
  await advanceClock(700);
  expect(await arrivals()).toMatchObject([{ subject: 'A test from Countersign' }]);

  mailbox.refusal = [550, '5.1.1 No such user'];
  await as('admin').run('/control/mail/test', {});
  await arrivals();
  expect((await as('admin').read('/control/mail')).waiting).toBe(0);
});

it('sends and queues nothing until it is set up', async () => {
  const { as } = await startTestServer();
  expect(
    (
      await as('admin').run('/control/invitations', {
        name: 'Noor',
        email: 'noor@mail.test',
        roles: ['auditor'],
      })
    ).mailed,
  ).toBeUndefined();
  expect(await as('admin').read('/control/mail')).toMatchObject({ from: null, waiting: 0 });
});
