import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { TLSSocket } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { createConnector } from '#connectors/index.ts';

test("says what to set when sslmode=require meets a provider's own certificate", async () => {
  const request = 'req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout - -out -';
  const pem = execFileSync('openssl', request.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
  // As much of PostgreSQL as it takes to agree to TLS.
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.write('S');
      new TLSSocket(socket, { isServer: true, key: pem, cert: pem }).on('error', () => {});
    }),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());

  const URL = `postgresql://shop@127.0.0.1:${server.address().port}/shop?sslmode=require`;
  const { reason } = await createConnector(
    { kind: 'postgres', name: 'shop', url_env: 'URL' },
    { URL },
  ).probe();
  expect(reason).toMatch(/self-signed certificate.*sslrootcert=FILE.*sslmode=no-verify/);
});
