import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi, Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { ArrowLeft, CheckCheck, Inbox } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { InboxItem } from '#generated/api.ts';
import { api, pagedList } from '#console/api/client.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Page } from '#console/ui/page.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { useRowsAhead } from '#console/ui/use-rows-ahead.ts';
import { InboxRow } from './inbox-row.tsx';
import { viewOf } from './item-views.ts';
import { LastDecision, type Decided } from './last-decision.tsx';
import { useQueue } from './use-queue.ts';

const route = getRouteApi('/_staff/inbox');
const showsBothPanes = (): boolean => matchMedia('(min-width: 64rem)').matches;

interface OpenItemProps {
  id: string;
  listed: InboxItem | undefined;
  onDecided: (decided: Decided) => void;
}

function OpenItem({ listed, id, onDecided }: OpenItemProps): ReactNode {
  const item = api.useQuery(
    'get',
    '/inbox/{id}',
    { params: { path: { id } } },
    { initialData: listed, staleTime: Infinity },
  );
  return (
    <Loaded query={item}>
      {({ kind }) => {
        const Detail = viewOf(kind)?.Detail;
        return Detail ? (
          <Detail id={id} onDecided={(summary) => onDecided({ id, kind, summary })} />
        ) : (
          <Empty icon={Inbox} title="This version of the console cannot show this item" />
        );
      }}
    </Loaded>
  );
}

export function InboxPage(): ReactNode {
  const { item: openId } = route.useSearch();
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(pagedList('/inbox'));
  const waiting = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const { rows, isWaiting, pointerProps } = useQueue(waiting, openId);
  const [lastDecision, setLastDecision] = useState<Decided>();

  const open = (item: string | undefined): void => void navigate({ search: { item }, replace: true });
  const position = rows.findIndex(({ id }) => id === openId);
  useRowsAhead(list, rows.length - position);
  useHotkey('j', () => open(rows[position + 1]?.id ?? openId));
  useHotkey('k', () => open(rows[position - 1]?.id ?? openId));

  // The choice goes into the address, so that a more urgent arrival cannot swap what is being read.
  const firstId = waiting[0]?.id;
  useEffect(() => {
    if (!openId && firstId && showsBothPanes()) void navigate({ search: { item: firstId }, replace: true });
  }, [openId, firstId, navigate]);

  // The server's answer comes later than the click, and by then the person may have moved by themselves.
  const others = [...rows.slice(position + 1), ...rows.slice(0, Math.max(0, position))];
  const nextId = others.find((row) => isWaiting(row.id))?.id;
  const onShow = useRef<{ openId?: string; nextId?: string }>({});
  useEffect(() => {
    onShow.current = { openId, nextId };
    return () => void (onShow.current = {});
  }, [openId, nextId]);

  function moveOn(decided: Decided): void {
    setLastDecision(decided);
    if (onShow.current.openId === decided.id) open(onShow.current.nextId);
  }

  return (
    <Page
      title="Inbox"
      status={
        <>
          <LastDecision decided={lastDecision} />
          {openId && (
            <Link to="/inbox" className={`${buttonClass({ variant: 'quiet' })} ml-auto lg:hidden`}>
              <ArrowLeft aria-hidden className="size-3.5" /> All items
            </Link>
          )}
        </>
      }
    >
      <Loaded query={list}>
        {() =>
          rows.length === 0 && !openId ? (
            <Empty icon={CheckCheck} title="Nothing is waiting for you">
              What you can decide or answer appears here as soon as an agent asks.
            </Empty>
          ) : (
            <div className="flex min-h-0 flex-1">
              <div
                className={clsx(
                  'relative overflow-y-auto lg:w-80 lg:shrink-0 lg:border-r xl:w-88',
                  openId ? 'max-lg:hidden' : 'max-lg:flex-1',
                )}
              >
                <ul aria-label="Waiting for you" {...pointerProps}>
                  {rows.map((item) => (
                    <InboxRow
                      key={item.id}
                      item={item}
                      isOpen={item.id === openId}
                      isWaiting={isWaiting(item.id)}
                    />
                  ))}
                </ul>
                {rows.length === 0 && (
                  <p className="p-6 text-center text-muted">Nothing is waiting for you.</p>
                )}
                <ShowMore list={list} />
              </div>
              {openId && (
                <div className="flex min-w-0 flex-1 flex-col">
                  <OpenItem key={openId} id={openId} listed={rows[position]} onDecided={moveOn} />
                </div>
              )}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
