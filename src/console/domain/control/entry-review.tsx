import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { usualReviewDay } from '#core/access/register-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type { RegisterEntry } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Badge } from '#console/ui/badge.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { EntryFacts, formatReviewDay } from './entry-facts.tsx';
import { ENTRY_STATES } from './looks.ts';

interface ReviewFormProps {
  entry: RegisterEntry;
  onDone: () => void;
  onCancel?: () => void;
}

/** Bringing a retired entry back is a review too. */
export function ReviewForm({
  entry: { id, row_version, state },
  onDone,
  onCancel,
}: ReviewFormProps): ReactNode {
  const command = useCommand('/control/register/{id}/actions');
  const [review_by, setReviewBy] = useState(() => usualReviewDay(new Date().toISOString()));
  const action = state === 'retired' ? 'reinstate' : 'review';
  return (
    <Form
      command={command}
      submitLabel={action === 'review' ? 'Confirm it and keep it in use' : 'Confirm it and bring it back'}
      disabledReason={useMissingRole('actOnRegisterEntry')}
      onSubmit={async () =>
        (await command.run({ params: { path: { id } }, body: { action, row_version, review_by } })) &&
        onDone()
      }
      onCancel={onCancel}
    >
      <TextField
        required
        type="date"
        name="review_by"
        label="Next review by"
        className="max-w-48"
        value={review_by}
        onChange={setReviewBy}
      />
    </Form>
  );
}

export function EntryReview({ id, onDecided }: Required<ItemProps>): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/control/register/{id}', { params: { path: { id } } })}>
      {(entry) => (
        <Review
          item={{ id, hash: String(entry.row_version), isSettled: entry.state !== 'overdue' }}
          eyebrow={
            <>
              <Id>{id}</Id>
              <Badge {...ENTRY_STATES[entry.state]} />
            </>
          }
          title={`Review ${entry.name}`}
          byline={`${labelOf(entry.kind)} in the N-12 register, to be reviewed by ${formatReviewDay(entry.review_by)}`}
          footer={
            entry.state === 'overdue' ? (
              <ReviewForm entry={entry} onDone={() => onDecided('Reviewed')} />
            ) : (
              <Notice
                tone="ok"
                title={entry.state === 'retired' ? 'It has been retired' : 'It has been reviewed'}
              />
            )
          }
        >
          <p className="text-base">
            Is it still needed, and is all of this still true? If not,{' '}
            <Link to="/control/register/$id" params={{ id }} className="link">
              change or retire it
            </Link>
            .
          </p>
          <EntryFacts entry={entry} />
        </Review>
      )}
    </Loaded>
  );
}
