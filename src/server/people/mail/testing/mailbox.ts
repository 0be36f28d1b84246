import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on loopback, which demands a password. `refusal` is its answer to every recipient. */
export async function startMailbox() {
  let server;
  const mailbox = {
    received: [],
    refusal: undefined,
    async open(port = mailbox.port) {
      server = new SMTPServer({
        disabledCommands: ['STARTTLS'],
        disableReverseLookup: true,
        closeTimeout: 1,
        onAuth: ({ password }, _session, done) =>
          password === 'p@ss word' ? done(null, { user: 'post' }) : done(new Error('Wrong password')),
        onRcptTo: (_address, _session, done) =>
          done(
            mailbox.refusal &&
              Object.assign(new Error(mailbox.refusal[1]), { responseCode: mailbox.refusal[0] }),
          ),
        async onData(stream, { envelope }, done) {
          mailbox.received.push({
            ...(await PostalMime.parse(await buffer(stream))),
            to: envelope.rcptTo.map(({ address }) => address).join(),
          });
          done();
        },
      });
      await once(server.listen(port, '127.0.0.1'), 'listening');
      mailbox.port = server.server.address().port;
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  await mailbox.open(0);
  mailbox.env = {
    COUNTERSIGN_SMTP_URL: `smtp://post:p%40ss%20word@127.0.0.1:${mailbox.port}`,
    COUNTERSIGN_MAIL_FROM: 'Countersign <countersign@example.test>',
  };
  return mailbox;
}
