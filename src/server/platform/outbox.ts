import { sql } from 'kysely';
import { SerialTask } from '#core/service/serial-task.ts';
import type { RealtimeEvents, Role } from '#generated/api.ts';
import { ledgerHead } from './ledger.ts';
import { prepared } from './store/prepared.ts';
import type { Store } from './store/store.ts';
import type { Database } from './store/tables.ts';

export type Group = `case:${string}` | `gates:${Role}` | 'control' | `client:${string}`;

export interface OutboxCursor {
  seq_no: number;
  position: number;
}

export interface Delivery extends OutboxCursor {
  groups: Group[];
  event: RealtimeEvents;
}

type Listener = (deliveries: Delivery[]) => void | Promise<void>;

const EVENTS_A_READ = 500;
const POLL_MS = 1000;

const selectAfter = prepared(['seq_no', 'position'], (db, after) =>
  db
    .selectFrom('outbox')
    .selectAll()
    .where(sql<boolean>`(seq_no, position) > (${after.seq_no}, ${after.position})`)
    .orderBy('seq_no')
    .orderBy('position')
    .limit(EVENTS_A_READ),
);

export async function readOutbox(db: Database, after: OutboxCursor): Promise<Delivery[]> {
  return (await selectAfter(db, after)).map(({ seq_no, position, audience, event }) => ({
    seq_no,
    position,
    groups: JSON.parse(audience) as Group[],
    event: JSON.parse(event) as RealtimeEvents,
  }));
}

/** Hands committed events to this server's listeners in ledger order. The table is the truth; a commit only wakes it. */
export class Outbox {
  readonly #listeners = new Set<Listener>();
  readonly #dispatch: SerialTask;
  #cursor: OutboxCursor = { seq_no: 0, position: 0 };
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(
    private readonly store: Store,
    onError: (error: unknown) => void,
  ) {
    this.#dispatch = new SerialTask(() => this.#deliver(), onError);
  }

  async start(): Promise<void> {
    this.#cursor = { seq_no: (await ledgerHead(this.store.db)).seq_no + 1, position: -1 };
    this.store.onCommit(() => this.#dispatch.request());
    this.#timer = setInterval(() => this.#dispatch.request(), POLL_MS);
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#timer);
    await this.#dispatch.running;
  }

  async #deliver(): Promise<void> {
    // Another server's commit may still wake this one while its store is closing.
    if (this.#isStopped) return;
    const deliveries = await readOutbox(this.store.db, this.#cursor);
    if (deliveries.length === 0) return;
    this.#cursor = deliveries.at(-1) ?? this.#cursor;
    if (deliveries.length === EVENTS_A_READ) this.#dispatch.request();
    await Promise.all([...this.#listeners].map(async (listener) => listener(deliveries)));
  }
}
