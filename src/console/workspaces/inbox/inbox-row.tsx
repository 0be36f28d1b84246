import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Check, Circle } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { InboxItem } from '#generated/api.ts';
import { PRIORITIES } from '#console/domain/cases/looks.ts';
import { RISKS, riskSourceLabel } from '#console/domain/gates/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { viewOf } from './item-views.ts';

/** A row has room for one time. Its deadline takes the place of its age once it is this near. */
const SOON_MS = 86_400_000;

interface InboxRowProps {
  item: InboxItem;
  isOpen: boolean;
  isWaiting: boolean;
}

export function InboxRow({ item, isOpen, isWaiting }: InboxRowProps): ReactNode {
  const { label = item.kind, icon: Icon = Circle } = viewOf(item.kind) ?? {};
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);

  return (
    <li ref={row}>
      <Link
        to="/inbox"
        search={{ item: item.id }}
        className={clsx(
          'flex gap-2.5 border-b px-4 py-3 -outline-offset-2',
          isOpen ? 'bg-accent-soft' : 'hover:bg-sunken',
        )}
      >
        <Icon
          role="img"
          aria-label={label}
          className={clsx('mt-0.5 size-4 shrink-0', isOpen ? 'text-accent' : 'text-muted')}
        />
        <span className="min-w-0 flex-1">
          <span className={clsx('line-clamp-2 font-medium wrap-anywhere', !isWaiting && 'text-muted')}>
            <Text>{item.title}</Text>
          </span>
          <span className="flex items-center gap-2 text-muted">
            <span className="mr-auto truncate">
              <Text>
                {item.case && !item.title.includes(item.case.title)
                  ? item.case.title
                  : item.requested_by.name}
              </Text>
            </span>
            {isWaiting && item.urgent && <Badge {...PRIORITIES.urgent} />}
          </span>
          <span className="mt-1 flex h-5 items-center gap-2 text-xs text-muted">
            <span className="mr-auto truncate">
              {isWaiting && item.deadline && Date.parse(item.deadline) - Date.now() < SOON_MS ? (
                <>
                  Due <Time inRow at={item.deadline} />
                </>
              ) : (
                <Time inRow at={item.created_at} />
              )}
            </span>
            {isWaiting ? (
              item.risk && (
                <>
                  <Badge {...RISKS[item.risk]} />
                  {item.risk_source && (
                    <span className="-ml-1 shrink-0">{riskSourceLabel(item.risk_source)}</span>
                  )}
                </>
              )
            ) : (
              <Badge icon={Check} label="Settled" />
            )}
          </span>
        </span>
      </Link>
    </li>
  );
}
