import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { Button } from '#console/ui/button.tsx';
import { ReasonField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import type { Write, WriteResolution } from '#generated/api.ts';

const CHOICES: Record<WriteResolution, { label: string; submitLabel: string }> = {
  landed: { label: 'All of it landed', submitLabel: 'Record it as committed' },
  not_landed: { label: 'None of it landed', submitLabel: 'Record it as rolled back' },
  retry: { label: 'Run it again', submitLabel: 'Send the same write again' },
};

interface ResolutionProps {
  write: Write;
  /** Computed in this browser, from the write that is on show. */
  hash: string;
  onDecided?: (summary: string) => void;
}

/** The ways out for a write whose outcome is unknown. */
export function Resolution({ write, hash, onDecided }: ResolutionProps): ReactNode {
  const check = useCommand('/writes/{id}/check');
  const resolve = useCommand('/writes/{id}/resolve');
  const [decision, setDecision] = useState<WriteResolution>();
  const [reason, setReason, discardReason] = useDraft(`write.${write.id}`, '');
  const [hasAsked, setAsked] = useState(false);
  const cannotCheck = useMissingRole('checkWrite');
  const missingRole = useMissingRole('resolveWrite');
  const isOwn = useMe().id === write.proposed_by.id;
  const obstacle =
    missingRole ?? (isOwn ? 'You proposed this, so someone else has to settle it.' : undefined);
  const cannotRetry =
    write.landed === 'none' ? undefined : 'Only when the target shows that none of it landed.';
  const params = { path: { id: write.id } };

  async function askAgain(): Promise<void> {
    const found = await check.run({ params });
    setAsked(found?.state === 'unknown');
    if (found && found.state !== 'unknown') onDecided?.('Checked');
  }

  async function submit(chosen: WriteResolution): Promise<void> {
    const settled = await resolve.run({
      params,
      body: { decision: chosen, reason, row_version: write.row_version, artefact_hash: hash },
    });
    if (!settled) return;
    discardReason();
    onDecided?.(chosen === 'retry' ? 'Sent again' : 'Recorded');
  }

  if (decision) {
    return (
      <Form
        command={resolve}
        submitLabel={CHOICES[decision].submitLabel}
        onSubmit={() => submit(decision)}
        onCancel={() => setDecision(undefined)}
      >
        <ReasonField label="What you found at the target" value={reason} onChange={setReason} />
      </Form>
    );
  }
  return (
    <>
      <ErrorNotice error={check.error} />
      <p role="status" className="text-muted">
        {hasAsked ? 'The target still cannot settle it. ' : ''}The target is {write.connector_id}, the system
        that it was sent to. If only part of it landed, finish or undo that part there first.
      </p>
      <div className="flex flex-wrap gap-2">
        <Button
          variant="primary"
          icon={RefreshCw}
          isPending={check.isPending}
          disabledReason={cannotCheck}
          onClick={() => void askAgain()}
        >
          Ask the target again
        </Button>
        {(['landed', 'not_landed', 'retry'] as const).map((choice) => (
          <Button
            key={choice}
            disabledReason={obstacle ?? (choice === 'retry' ? cannotRetry : undefined)}
            onClick={() => setDecision(choice)}
          >
            {CHOICES[choice].label}
          </Button>
        ))}
      </div>
    </>
  );
}
