import { Link } from '@tanstack/react-router';
import { ArrowRight, BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Byline } from '#console/domain/cases/byline.tsx';
import { PRIORITIES } from '#console/domain/cases/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose } from '#console/ui/text.tsx';
import type { InboxItem } from '#generated/api.ts';

function Actions({ item, onDecided }: { item: InboxItem } & Pick<ItemProps, 'onDecided'>): ReactNode {
  const { id, row_version, artefact_hash, notice, state } = item;
  const command = useCommand('/inbox/{id}/decide');
  async function dismiss(): Promise<void> {
    const body = { decision: 'dismiss', row_version, artefact_hash } as const;
    if (await command.run({ params: { path: { id } }, body })) onDecided?.('Dismissed');
  }
  const link = notice && new URL(notice.link.path, location.origin);
  return (
    <>
      <ErrorNotice error={command.error} />
      {state === 'settled' && <Notice title="This has been dealt with" />}
      <div className="flex flex-wrap items-center gap-2">
        {link && (
          <Link
            to={link.pathname}
            search={Object.fromEntries(link.searchParams)}
            className={buttonClass({ variant: 'primary' })}
          >
            {notice.link.label} <ArrowRight aria-hidden className="size-3.5" />
          </Link>
        )}
        {state === 'waiting' && (
          <Button isPending={command.isPending} onClick={() => void dismiss()}>
            Dismiss
          </Button>
        )}
      </div>
    </>
  );
}

export function NoticeReview({ id, onDecided }: ItemProps): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/inbox/{id}', { params: { path: { id } } })}>
      {(item) => (
        <Review
          item={{ id, isSettled: item.state === 'settled' }}
          eyebrow={
            <>
              <Id>{item.notice?.about ?? id}</Id>
              <Badge tone={item.notice?.tone ?? 'accent'} icon={BellRing} label="Notice" />
              {item.urgent && <Badge {...PRIORITIES.urgent} />}
            </>
          }
          title={item.title}
          byline={<Byline by={item.requested_by} verb="" at={item.created_at} onCase={item.case} />}
          footer={<Actions item={item} onDecided={onDecided} />}
        >
          {item.notice?.text && <Prose className="text-base">{item.notice.text}</Prose>}
        </Review>
      )}
    </Loaded>
  );
}
