import { setTimeout } from 'node:timers/promises';
import { HttpTransportType, HubConnectionBuilder, LogLevel } from '@microsoft/signalr';
import { SerialTask } from '#core/service/serial-task.ts';

const RECONNECT_MS = 100;

/** A hub client that keeps cards by the published rule: join, re-read from the cursor, then read on each event. */
export function follower({ count, ended }, caller, url, persona) {
  const feeds = new Map();
  const errors = [];
  const connection = new HubConnectionBuilder()
    .withUrl(`${url}/hub`, {
      accessTokenFactory: () => `demo-${persona}`,
      skipNegotiation: true,
      transport: HttpTransportType.WebSockets,
    })
    .configureLogging(LogLevel.None)
    .build();
  connection.on('Event', ({ kind, case_id }) => {
    if (kind === 'card.added') feeds.get(case_id).catchUp.request();
  });

  // A join fails only with its connection, and the next connection joins again.
  const join = (id) =>
    connection.invoke('Join', `case:${id}`).then(
      () => feeds.get(id).catchUp.request(),
      () => undefined,
    );

  async function connect() {
    for (;;) {
      // Also before the first try: a start from within `onclose` has its transport taken away by the stop.
      await setTimeout(RECONNECT_MS);
      if (ended.aborted) return;
      try {
        await connection.start();
        count('hub connections');
        return await Promise.all([...feeds.keys()].map(join));
      } catch {
        count('hub connections refused');
      }
    }
  }
  connection.onclose(() => void connect());
  ended.addEventListener('abort', () => void connection.stop());
  void connect();

  return {
    feeds,
    errors,
    status: (id) => ({ persona, hub: connection.state, isReading: Boolean(feeds.get(id).catchUp.running) }),
    drop: () => connection.stop(),
    follow(id) {
      const cards = [];
      const readOn = async () =>
        cards.push(...(await caller.readAll(`/cases/${id}/cards`, 'after', cards.at(-1)?.seq_no ?? 0)));
      feeds.set(id, { cards, catchUp: new SerialTask(readOn, (error) => errors.push(error)) });
      return join(id);
    },
  };
}
