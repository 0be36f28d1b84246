import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A webhook receiver on loopback. It answers with `status`, or drops the connection when that is 0. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    receiver.received.push({ path: request.url, headers: request.headers, body: await text(request) });
    if (receiver.status === 0) request.socket.destroy();
    else response.writeHead(receiver.status, { Location: '/moved' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hooks/private-path`,
    status: 200,
    received: [],
    close() {
      server.close().closeAllConnections();
    },
  };
  return receiver;
}
