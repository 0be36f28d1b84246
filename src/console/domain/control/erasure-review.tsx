import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Badge } from '#console/ui/badge.tsx';
import { DecisionBar } from '#console/ui/decision-bar.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { countOf } from '#core/text/words.ts';
import type { Erasure } from '#generated/api.ts';
import { Byline } from '../cases/byline.tsx';
import { ERASURE_STATES, ErasureFacts, erasureTitle } from './erasure-facts.tsx';

function ErasureDecision({
  erasure,
  onDecided,
}: {
  erasure: Erasure;
  onDecided?: (summary: string) => void;
}): ReactNode {
  const { id, row_version, requested_by, terms, found } = erasure;
  const command = useCommand('/control/erasures/{id}/decide');
  const missingRole = useMissingRole('decideErasure');
  const disabledReason =
    useMe().id === requested_by.id ? 'You asked for this, so someone else has to decide it.' : missingRole;
  async function decide(decision: 'approve' | 'reject'): Promise<void> {
    if (await command.run({ params: { path: { id } }, body: { decision, row_version } }))
      onDecided?.(decision === 'approve' ? 'Approved' : 'Rejected');
  }
  return (
    <DecisionBar
      command={command}
      approveLabel={
        terms.older_than_days
          ? 'Approve, and erase every week'
          : `Approve and erase ${countOf(found.case_count, 'case')}`
      }
      dangerIcon={Eraser}
      onApprove={() => void decide('approve')}
      onReject={() => void decide('reject')}
      disabledReason={disabledReason}
    />
  );
}

export function ErasureReview({ id, onDecided }: ItemProps): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/control/erasures/{id}', { params: { path: { id } } })}>
      {(erasure) => (
        <Review
          item={{ id, hash: id, isSettled: erasure.state !== 'waiting' }}
          eyebrow={
            <>
              <Id>{id}</Id>
              <Badge {...ERASURE_STATES[erasure.state]} />
            </>
          }
          title={erasureTitle(erasure)}
          byline={<Byline by={erasure.requested_by} verb="asked" at={erasure.requested_at} />}
          footer={
            erasure.state === 'waiting' ? (
              <ErasureDecision erasure={erasure} onDecided={onDecided} />
            ) : (
              <Notice title={`It is ${ERASURE_STATES[erasure.state].label.toLowerCase()}`} />
            )
          }
        >
          <p className="text-base">
            Each case loses all of its cards, packets, rows and papers, other people’s data included, and its
            writes can no longer be reverted. The ledger keeps who did what. This cannot be undone.
          </p>
          <ErasureFacts erasure={erasure} />
        </Review>
      )}
    </Loaded>
  );
}
