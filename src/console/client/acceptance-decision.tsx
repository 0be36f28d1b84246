import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useDraftCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { ReasonField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { hashJson } from '#core/json/hash.ts';
import type { Acceptance } from '#generated/api.ts';

export function AcceptanceDecision({ id, acceptance }: { id: string; acceptance: Acceptance }): ReactNode {
  const { row_version, summary } = acceptance;
  const [command, reason, setReason] = useDraftCommand(
    '/client/requests/{id}/acceptance',
    `return.${id}`,
    '',
  );
  const [isReturning, setReturning] = useState(reason !== '');
  // From the summary that is on show, so that nothing else can be accepted in its name.
  const artefact_hash = hashJson(summary);

  async function decide(decision: 'accept' | 'return'): Promise<void> {
    const body = { decision, row_version, artefact_hash, ...(decision === 'return' && { reason }) };
    await command.run({ params: { path: { id } }, body });
  }

  if (artefact_hash !== acceptance.artefact_hash)
    return (
      <Notice tone="bad" title="This page does not match our records">
        So it cannot be accepted. Please reload it, and tell us if you see this again.
      </Notice>
    );
  if (isReturning)
    return (
      <Form
        command={command}
        size="lg"
        submitLabel="Send it back"
        onSubmit={() => decide('return')}
        onCancel={() => setReturning(false)}
      >
        <ReasonField
          label="What is still wrong?"
          hint="We will reopen your request and look at it again."
          value={reason}
          onChange={setReason}
          rows={3}
        />
      </Form>
    );
  return (
    <div className="flex flex-wrap gap-2 *:max-sm:w-full">
      <ErrorNotice error={command.error} />
      <Button
        variant="primary"
        size="lg"
        icon={Check}
        isPending={command.isPending}
        onClick={() => void decide('accept')}
      >
        Accept and close the request
      </Button>
      <Button size="lg" onClick={() => setReturning(true)}>
        Something is still wrong
      </Button>
    </div>
  );
}
