import type { RealtimeEvents } from '#generated/api.ts';
import type { Reader } from './context.ts';

interface LongPoll<Value> {
  seconds: number | undefined;
  read: () => Promise<Value>;
  /** `first` is the value with which the wait began. */
  isPending: (value: Value, first: Value) => boolean;
  /** Which events could end the wait. */
  wakeOn: (event: RealtimeEvents, first?: Value) => boolean;
}

/** Reads a value and, while it is pending, holds on until it is not, the time is up or the server closes. */
export async function longPoll<Value>({ services }: Reader, poll: LongPoll<Value>): Promise<Value> {
  if (!poll.seconds) return poll.read();
  let first: Value | undefined;
  let wake = (): void => undefined;
  let timeIsUp = services.closing.aborted;
  const giveUp = (): void => {
    timeIsUp = true;
    wake();
  };
  const timer = setTimeout(giveUp, poll.seconds * 1000);
  services.closing.addEventListener('abort', giveUp);
  const unsubscribe = services.outbox.subscribe((deliveries) => {
    if (deliveries.some(({ event }) => poll.wakeOn(event, first))) wake();
  });

  try {
    for (;;) {
      // Armed before the read, so that an event during the read is not missed.
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const value = await poll.read();
      first ??= value;
      if (timeIsUp || !poll.isPending(value, first)) return value;
      await woken;
    }
  } finally {
    clearTimeout(timer);
    services.closing.removeEventListener('abort', giveUp);
    unsubscribe();
  }
}
