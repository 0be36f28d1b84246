import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { Checks } from '#console/domain/requests/summary.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextArea } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import type { PlainChecks } from '#generated/api.ts';
import type { CaseProps } from '../case-props.ts';

export function AskDialog({
  theCase: { id, customer },
  checks,
  onClose,
}: CaseProps & { checks: PlainChecks; onClose: () => void }): ReactNode {
  const path = { id };
  const command = useCommand('/cases/{id}/request/acceptance');
  const verdict = api.useQuery('get', '/cases/{id}/verdict', { params: { path } }).data;
  const [result] =
    api.useQuery(
      'get',
      '/cases/{id}/cards',
      { params: { path, query: { kind: ['result'], limit: 1 } } },
      { gcTime: 0 },
    ).data?.items ?? [];
  const [typed, setTyped, discard] = useDraft<string | null>(`acceptance.${id}`, null);
  const suggested = result?.kind === 'result' ? result.payload.text : undefined;
  const done = typed ?? suggested ?? '';

  async function ask(): Promise<void> {
    if (!(await command.run({ params: { path }, body: { done } }))) return;
    discard();
    onClose();
  }

  return (
    <FormDialog
      title="Ask for acceptance"
      description={`${customer?.name} will read this beside their request. If they accept, the case closes.`}
      command={command}
      submitLabel={
        verdict?.closing === 'warned' ? 'Send to the customer without proof' : 'Send to the customer'
      }
      disabledReason={verdict?.closing === 'blocked' ? verdict.explanation : undefined}
      onSubmit={ask}
      onClose={onClose}
    >
      {verdict && verdict.closing !== 'allowed' && (
        <Notice tone={verdict.closing === 'blocked' ? 'bad' : 'warn'} title={verdict.explanation} />
      )}
      <TextArea
        autoFocus
        required
        name="done"
        label="What we did"
        hint={
          suggested
            ? 'This began as the agent’s result. Put it in the customer’s terms.'
            : 'In the customer’s terms.'
        }
        maxLength={8000}
        value={done}
        onChange={setTyped}
      />
      <div className="box divide-y">
        <Checks {...checks} />
      </div>
      <p className="text-xs text-muted">The checks come from the case’s evidence, and cannot be edited.</p>
    </FormDialog>
  );
}
