import { useState, type ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { Batch } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { BatchContent } from './batch-content.tsx';
import { BatchDecision } from './batch-decision.tsx';
import { BATCH_STATES } from './looks.ts';
import { Reference } from './references.tsx';
import { BatchSequel } from './sequel.tsx';

function BatchStanding({
  batch: { id, decided_by, decided_at, released, size, reason },
}: {
  batch: Batch;
}): ReactNode {
  if (!decided_by || !decided_at) return <Notice title="Every write in this batch was withdrawn" />;
  return (
    <Notice
      tone={released ? 'neutral' : 'bad'}
      title={
        <>
          {decided_by.name} released {released} of {size} <Time at={decided_at} />
        </>
      }
    >
      <BatchSequel id={id} />
      {reason && <Prose>{reason}</Prose>}
    </Notice>
  );
}

function LoadedBatch({ batch, onDecided }: Omit<ItemProps, 'id'> & { batch: Batch }): ReactNode {
  // A write that arrives while someone reads must not be released unread.
  const [shownCount, setShownCount] = useState(batch.writes.length);
  const [struck, setStruck] = useDraft<string[]>(`batch.${batch.id}.struck`, []);
  const missingRole = useMissingRole('decideBatch');
  const me = useMe();

  const isOpen = batch.state === 'open';
  const shown = isOpen ? batch.writes.slice(0, shownCount) : batch.writes;
  const arrivals = batch.writes.length - shown.length;
  const held = shown.filter(({ state }) => state === 'held');
  const released = held.filter(({ id }) => !struck.includes(id));
  const own = released.find(({ proposed_by }) => proposed_by.id === me.id);
  const obstacle =
    missingRole ??
    (arrivals > 0
      ? 'Read the new writes before you decide.'
      : own && `You proposed ${own.id}, so someone else has to release it.`);

  return (
    <Review
      item={{ id: batch.id, isSettled: !isOpen }}
      compact
      eyebrow={
        <>
          <Id>{batch.id}</Id>
          <Badge {...BATCH_STATES[batch.state]} />
        </>
      }
      title={batch.title}
      byline={
        <span>
          {countOf(shown.length, 'write')} from the template <Reference to="shape" id={batch.shape_id} />,
          first held <Time at={batch.opened_at} />. <Text>{shown[0]?.permission.reason ?? ''}</Text>
        </span>
      }
      footer={
        isOpen ? (
          <>
            {arrivals > 0 && (
              <Notice
                tone="accent"
                title={`${countOf(arrivals, 'more write')} joined this batch`}
                action={
                  <Button size="sm" onClick={() => setShownCount(batch.writes.length)}>
                    Show
                  </Button>
                }
              />
            )}
            <BatchDecision
              batch={batch}
              released={released}
              struckCount={held.length - released.length}
              disabledReason={obstacle}
              onDecided={onDecided}
            />
          </>
        ) : (
          <BatchStanding batch={batch} />
        )
      }
    >
      <BatchContent {...{ batch, shown, struck }} onStrike={missingRole ? undefined : setStruck} />
    </Review>
  );
}

/** A batch to read, strike from and release. The Inbox and the batch's own page both show this. */
export function BatchReview({ id, onDecided }: ItemProps): ReactNode {
  const query = api.useQuery('get', '/batches/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>{(batch) => <LoadedBatch key={id} batch={batch} onDecided={onDecided} />}</Loaded>
  );
}
