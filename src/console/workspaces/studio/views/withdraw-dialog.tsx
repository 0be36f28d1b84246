import { useState, type ReactNode } from 'react';
import type { Artefact, ArtefactKind } from '#generated/api.ts';
import { useCommand } from '#console/api/use-command.ts';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';

const CONSEQUENCES: Partial<Record<ArtefactKind, string>> = {
  agent_profile: 'Agents can no longer fetch it. One that already has it goes on using it.',
  skill_manifest: 'Profiles lose this tool, even those that name a version of it.',
  policy: 'Its rules stop applying at once, and the other policies decide alone.',
  eval_set: 'Drafts no longer have to pass it.',
};

export function WithdrawDialog({
  artefact,
  onClose,
}: {
  artefact: Artefact;
  onClose: () => void;
}): ReactNode {
  const [{ id, kind, key, row_version }] = useState(artefact);
  const command = useCommand('/studio/artefacts/{id}/withdraw');
  return (
    <ReasonDialog
      title={`Withdraw ${key}`}
      description={`${CONSEQUENCES[kind]} You can put it back from its history.`}
      variant="danger"
      submitLabel="Leave no version in force"
      command={command}
      draftName={`withdraw.${id}`}
      run={(reason) => command.run({ params: { path: { id } }, body: { row_version, reason } })}
      onClose={onClose}
    />
  );
}
