import { once } from 'node:events';
import { WebSocket } from 'ws';
import { ensureData, TENTH } from './data.js';
import { percentile, report, within, withServer } from './measure.js';

const CLIENTS = 1000;
const COMMANDS = 100;

async function join(url, group) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/hub?access_token=demo-engineer`);
  await once(socket, 'open');
  socket.send('{"protocol":"json","version":1}\x1e');
  await once(socket, 'message');
  socket.send(`${JSON.stringify({ type: 1, invocationId: '0', target: 'Join', arguments: [group] })}\x1e`);
  await once(socket, 'message');
  return socket;
}

/** Timed from sending the command, which is before its commit, so the figure errs on the slow side. */
async function fanOut({ url, openCase, say }) {
  const { id } = await openCase('Watched by many');
  const delays = [];
  let sentAt, allHeard;
  const sockets = [];
  while (sockets.length < CLIENTS) sockets.push(await join(url, `case:${id}`));
  for (const socket of sockets) {
    socket.on('message', (data) => {
      if (data.includes('card.added') && delays.push(performance.now() - sentAt) % CLIENTS === 0) allHeard();
    });
  }
  for (let count = 0; count < COMMANDS; count++) {
    for (const socket of count % 25 === 24 ? sockets : [])
      await new Promise((sent) => socket.send('{"type":6}\x1e', sent));
    sentAt = performance.now();
    await Promise.all([new Promise((resolve) => (allHeard = resolve)), say(id, 'News')]);
  }
  report(
    `command sent to event heard, ${CLIENTS} clients`,
    `p95 ${within(percentile(delays, 0.95), 100, ' ms')}`,
  );
  for (const socket of sockets) socket.terminate();
}

export async function measureHub() {
  await ensureData();
  await withServer(TENTH, fanOut, { copy: true });
}
