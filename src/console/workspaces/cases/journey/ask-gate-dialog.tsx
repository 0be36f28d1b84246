import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextArea, TextField } from '#console/ui/fields.tsx';
import { refTo } from '#core/cases/paper-ref.ts';
import { countOf, excerpt } from '#core/text/words.ts';
import type { Case, GateRole, JourneyStage, StageNeed } from '#generated/api.ts';

interface AskGateDialogProps {
  theCase: Case;
  stage: JourneyStage;
  need: StageNeed;
  onClose: () => void;
}

/** Opens a gate that the current stage needs, on the stage's papers as they now are. */
export function AskGateDialog({
  theCase: { id, title },
  stage,
  need,
  onClose,
}: AskGateDialogProps): ReactNode {
  const { key, name, role, approvals_required = 1 } = need;
  const [command, draft, setDraft] = useDraftCommand('/cases/{id}/gates', `ask.${id}.${key}`, {
    title: excerpt(`${name}: ${title}`, 200),
    what: '',
  });
  const bind = binderOf(draft, setDraft);
  const papers = api
    .useQuery('get', '/papers', { params: { query: { case_id: id, limit: 500 } } })
    .data?.items.filter((paper) => stage.needs.some((each) => each.id === paper.id));

  async function ask(): Promise<void> {
    const packet = { ...draft, ...(papers?.length && { papers: papers.map(refTo) }) };
    const body = { key, role: role as GateRole, approvals_required, packet };
    if (await command.run({ params: { path: { id } }, body })) onClose();
  }

  return (
    <FormDialog
      title={`Ask for ${name}`}
      description={`It needs ${countOf(approvals_required, role ?? 'approver')} other than you, who will also see this stage’s papers.`}
      command={command}
      submitLabel="Open the gate"
      disabledReason={papers ? undefined : 'The papers have not been read yet.'}
      onSubmit={ask}
      onClose={onClose}
    >
      <TextField required label="Title" maxLength={200} {...bind('title')} />
      <TextArea autoFocus required label="What they are approving" maxLength={8000} {...bind('what')} />
    </FormDialog>
  );
}
