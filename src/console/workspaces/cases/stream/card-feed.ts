import { LIMITS } from '#core/service/limits.ts';
import { SerialTask } from '#core/service/serial-task.ts';
import type { Card } from '#generated/api.ts';
import { subscribeToHub } from '#console/api/hub.ts';
import { pause } from '#console/pause.ts';
import { readCards, type CardPage, type StreamView } from './first-cards.ts';

export interface FeedState {
  /** An unbroken run of the case's cards, oldest first. */
  cards: readonly Card[];
  hasOlder: boolean;
  /** True after opening on a linked card, until the reader has scrolled to the newest. */
  hasNewer: boolean;
  error: Error | null;
}

const CARDS_A_PAGE = 100;
const PAUSE_BETWEEN_READS_MS = 100;
const CARDS_A_STEP = 6;
const MOST_STEPS = 25;
const PAUSE_AFTER_FAILURE_MS = 2000;

const ownPosts = new EventTarget();

/** Tells the open stream that the viewer has added a card, which it should show even with the hub down. */
export function announcePosted(): void {
  ownPosts.dispatchEvent(new Event('posted'));
}

/**
 * A case's cards. It only ever asks for what lies before its first card or after its last, one read at a time
 * in each direction, so none can be missed or doubled. An event is merely a reason to ask.
 */
export class CardFeed {
  #state: FeedState;
  #notify: (() => void) | undefined;
  readonly #older = this.#reader(() => this.#readOlder());
  readonly #newer = this.#reader(() => this.#readNewer());
  onOwnPost: (() => void) | undefined;

  constructor(
    private readonly caseId: string,
    private readonly view: StreamView,
    first: CardPage,
  ) {
    this.#state = {
      cards: first.items,
      hasOlder: first.next !== null,
      hasNewer: view.card !== undefined,
      error: null,
    };
  }

  readonly getState = (): FeedState => this.#state;

  readonly subscribe = (notify: () => void): (() => void) => {
    this.#notify = notify;
    const catchUp = (): void => void (this.#state.hasNewer || this.#newer.request());
    const showOwnPost = (): void => {
      catchUp();
      this.onOwnPost?.();
    };
    const leave = subscribeToHub({
      group: `case:${this.caseId}`,
      onJoined: catchUp,
      onEvent: ({ kind, case_id }) => kind === 'card.added' && case_id === this.caseId && catchUp(),
    });
    ownPosts.addEventListener('posted', showOwnPost);
    return () => {
      this.#notify = undefined;
      ownPosts.removeEventListener('posted', showOwnPost);
      leave();
    };
  };

  loadOlder(): void {
    if (!this.#older.running) this.#older.request();
  }

  loadNewer(): void {
    if (!this.#newer.running) this.#newer.request();
  }

  #update(change: Partial<FeedState>): void {
    this.#state = { ...this.#state, error: null, ...change };
    this.#notify?.();
  }

  /** A read that fails is tried again for as long as anyone is looking. */
  #reader(read: () => Promise<void>): SerialTask {
    const task = new SerialTask(async () => {
      try {
        await read();
      } catch (error) {
        this.#update({ error: error as Error });
        await pause(PAUSE_AFTER_FAILURE_MS);
        if (this.#notify) task.request();
      }
    }, reportError);
    return task;
  }

  async #readOlder(): Promise<void> {
    const { items, next } = await readCards(this.caseId, this.view, {
      before: this.#state.cards[0]?.seq_no,
      limit: CARDS_A_PAGE,
    });
    this.#update({ cards: [...items, ...this.#state.cards], hasOlder: next !== null });
  }

  async #readNewer(): Promise<void> {
    const { hasNewer, cards } = this.#state;
    const range = { after: cards.at(-1)?.seq_no ?? 0, limit: hasNewer ? CARDS_A_PAGE : LIMITS.pageItems };
    const { items, next } = await readCards(this.caseId, this.view, range);
    if (hasNewer && next !== null) return this.#update({ cards: [...this.#state.cards, ...items] });
    // On reaching the newest card, read once more: events were ignored until now.
    if (hasNewer || next !== null) this.#newer.request();
    this.#update({ hasNewer: false });
    await this.#appendInSteps(items);
  }

  /** Spreads a flood over the pause between reads, since replacing every card in view at once would hold up typing. */
  async #appendInSteps(items: Card[]): Promise<void> {
    const wanted = Math.ceil(items.length / CARDS_A_STEP);
    // A backlog scrolls past unread, so it is cheaper to draw only its end.
    const steps = wanted > MOST_STEPS ? 1 : Math.max(1, wanted);
    const size = Math.ceil(items.length / steps);
    for (let step = 0; step < steps; step++) {
      const added = items.slice(step * size, (step + 1) * size);
      if (added.length > 0) this.#update({ cards: [...this.#state.cards, ...added] });
      await pause(PAUSE_BETWEEN_READS_MS / steps);
    }
  }
}
