import { clsx } from 'clsx';
import { useCallback, useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { DecisionGuard, type ItemOnShow } from './decision-guard.tsx';
import { SetHold, type Hold } from './decision-holds.ts';
import { isField } from './stray-keys.ts';
import { Text } from './text.tsx';

const PAGE_KEYS: Partial<Record<string, number>> = { PageDown: 1, PageUp: -1 };
/** A page's worth leaves a few lines in view, as a browser's own does. */
const PAGE_SHARE = 0.875;

/** The browser pages whatever has the focus, which is the list or nothing. People mean the item. */
function usePageKeys(body: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    function turnPage(event: KeyboardEvent): void {
      const direction = PAGE_KEYS[event.key];
      const target = event.target as Element;
      if (!direction || !body.current || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
      if (body.current.contains(target) || target.closest('dialog, [role=dialog]') || isField(target)) return;
      event.preventDefault();
      body.current.scrollBy({ top: direction * body.current.clientHeight * PAGE_SHARE });
    }
    document.addEventListener('keydown', turnPage);
    return () => document.removeEventListener('keydown', turnPage);
  }, [body]);
}

/** What the view of an item takes, in the Inbox or on a page of its own. */
export interface ItemProps {
  id: string;
  /** Call it once the server has confirmed, with a word such as "Approved". The Inbox then moves on. */
  onDecided?: (summary: string) => void;
}

interface ReviewProps {
  /** What the footer decides. See `DecisionGuard`. */
  item?: ItemOnShow;
  /** The id and badges, above the title. */
  eyebrow: ReactNode;
  title: string;
  /** Who asked, when and on which case. */
  byline: ReactNode;
  /** A small header, for content that opens with a headline of its own. */
  compact?: boolean;
  /** The decision or, once the item is settled, its outcome. It stays in view while the rest scrolls. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** The layout of anything that a person reads and then decides. */
export function Review({ item, eyebrow, title, byline, compact, footer, children }: ReviewProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  usePageKeys(body);
  const [holds, setHolds] = useState<Partial<Record<string, Hold>>>({});
  const setHold = useCallback(
    (id: string, hold: Hold | undefined) => setHolds((all) => ({ ...all, [id]: hold })),
    [],
  );
  const reasonFor = (kind: Hold['kind']): string | undefined =>
    Object.values(holds).find((hold) => hold?.kind === kind)?.reason;

  return (
    <SetHold value={setHold}>
      <article className="flex min-h-0 min-w-0 flex-1 flex-col">
        <div ref={body} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
          <div
            className={clsx(
              'mx-auto flex max-w-3xl flex-col px-4 sm:px-6',
              compact ? 'gap-4 py-3 sm:gap-5 sm:py-4' : 'gap-6 py-5',
            )}
          >
            <header className={compact ? 'space-y-1' : 'space-y-2'}>
              <div className="flex flex-wrap items-center gap-x-2 gap-y-1">{eyebrow}</div>
              <h2
                className={clsx(
                  'wrap-anywhere whitespace-pre-wrap',
                  compact ? 'font-medium' : 'text-xl font-semibold tracking-tight',
                )}
              >
                <Text>{title}</Text>
              </h2>
              <div
                className={clsx(
                  'flex flex-wrap items-center gap-x-1.5 text-muted',
                  compact
                    ? 'text-xs max-sm:flex-nowrap max-sm:*:not-first:flex-1 max-sm:*:not-first:truncate'
                    : 'gap-y-1',
                )}
              >
                {byline}
              </div>
            </header>
            {children}
          </div>
        </div>
        {(footer || item) && (
          <footer className="max-h-[60%] shrink-0 overflow-y-auto border-t bg-sunken has-[>:empty]:hidden">
            <div className="mx-auto max-w-3xl space-y-2.5 px-4 py-3 sm:px-6">
              <DecisionGuard
                item={item}
                notReady={reasonFor('notReady')}
                cannotApprove={reasonFor('cannotApprove')}
              >
                {footer}
              </DecisionGuard>
            </div>
          </footer>
        )}
      </article>
    </SetHold>
  );
}
