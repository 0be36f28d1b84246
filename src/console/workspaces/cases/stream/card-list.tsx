import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { ArrowDown, MessagesSquare } from 'lucide-react';
import { useCallback, useEffect, useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import { Button } from '#console/ui/button.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Empty } from '#console/ui/states.tsx';
import { CardFeed } from './card-feed.ts';
import { CardRow } from './card-row.tsx';
import type { CardPage, StreamView } from './first-cards.ts';
import { AT_BOTTOM_WITHIN_PX, useAnchor } from './use-anchor.ts';

const USUAL_CARD_PX = 72;
const LOAD_WITHIN_CARDS = 15;

interface CardListProps {
  caseId: string;
  view: StreamView;
  first: CardPage;
  /** Leaves a linked card for the newest. */
  onShowNewest: () => void;
}

/** Opens on a linked card, or on the newest and then follows new ones until the reader scrolls up. */
export function CardList({ caseId, view, first, onShowNewest }: CardListProps): ReactNode {
  const [feed] = useState(() => new CardFeed(caseId, view, first));
  const { cards, hasOlder, hasNewer, error } = useSyncExternalStore(feed.subscribe, feed.getState);
  const scroller = useRef<HTMLDivElement>(null);
  const indexOf = (seqNo: number | undefined): number | undefined => {
    const index = cards.findLastIndex(({ seq_no }) => seq_no === seqNo);
    return index < 0 ? undefined : index;
  };
  // A link may name a record that has no card. It then leads to the card before it.
  const linked = view.card === undefined ? undefined : (first.items.at(-1) ?? cards[0])?.seq_no;
  // The card last used is drawn even out of sight, or its field or dialog would be destroyed.
  const [lastUsed, setLastUsed] = useState<number>();
  const usedIndex = indexOf(lastUsed);
  const list = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => cards[index]?.seq_no ?? index, [cards]),
    estimateSize: () => USUAL_CARD_PX,
    initialOffset: () => first.items.length * USUAL_CARD_PX,
    anchorTo: 'end',
    rangeExtractor: useCallback(
      (range: Range) => {
        const near = defaultRangeExtractor(range);
        return usedIndex === undefined ? near : [...new Set([...near, usedIndex])].sort((a, b) => a - b);
      },
      [usedIndex],
    ),
    scrollEndThreshold: AT_BOTTOM_WITHIN_PX,
    overscan: 4,
    paddingStart: 8,
    paddingEnd: 12,
    useFlushSync: false,
  });
  const rows = list.getVirtualItems();
  const [top = 0, bottom = 0] = [list.range?.startIndex, list.range?.endIndex];

  const followNewest = useAnchor(list, indexOf(linked));
  const showNewest = view.card ? onShowNewest : followNewest;
  useEffect(() => {
    feed.onOwnPost = showNewest;
  });
  useEffect(() => {
    if (hasOlder && top < LOAD_WITHIN_CARDS) feed.loadOlder();
    if (hasNewer && cards.length - bottom < LOAD_WITHIN_CARDS) feed.loadNewer();
  }, [feed, hasOlder, hasNewer, top, bottom, cards]);
  useHotkey('j', () => list.scrollToIndex(top + 1, { align: 'start' }));
  useHotkey('k', () => list.scrollToIndex(top - 1, { align: 'start' }));

  const [newestSeen, setNewestSeen] = useState(first.items.at(-1)?.seq_no ?? 0);
  const lowestInView = cards[bottom]?.seq_no ?? 0;
  if (lowestInView > newestSeen) setNewestSeen(lowestInView);
  const unseen = cards.length - 1 - cards.findLastIndex(({ seq_no }) => seq_no <= newestSeen);

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        ref={scroller}
        role="region"
        aria-label="Cards"
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        {cards.length === 0 && <Empty icon={MessagesSquare} title="No cards of this kind" />}
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {rows.map(({ key, index, start }) => {
            const card = cards[index];
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                onFocus={() => setLastUsed(card?.seq_no)}
                className="absolute inset-x-0 top-0"
                style={{ transform: `translateY(${start}px)` }}
              >
                {card && <CardRow card={card} isLinked={card.seq_no === linked} />}
              </div>
            );
          })}
        </div>
      </div>
      <div className="pointer-events-none absolute inset-x-4 bottom-3 flex flex-col items-center gap-2 *:pointer-events-auto">
        <ErrorNotice error={error} />
        {unseen > 0 && (view.card !== undefined || !list.isAtEnd(AT_BOTTOM_WITHIN_PX)) && (
          <Button variant="primary" size="sm" icon={ArrowDown} className="shadow-pop" onClick={showNewest}>
            {view.card ? 'Go to the newest' : `${unseen} new`}
          </Button>
        )}
      </div>
    </div>
  );
}
