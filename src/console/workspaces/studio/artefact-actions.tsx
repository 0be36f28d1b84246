import { Copy, Download, Ellipsis, Trash2, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { writeEvalFile, type EvalFileFormat } from '#core/studio/eval-files.ts';
import type { Artefact } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { download } from '#console/ui/download.ts';
import { Menu } from '#console/ui/menu.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { NewArtefactDialog } from './new-artefact-dialog.tsx';
import type { WorkingCopy } from './use-working-copy.ts';

function DiscardDialog({ artefact, onClose }: { artefact: Artefact; onClose: () => void }): ReactNode {
  const command = useCommand('/studio/artefacts/{id}/discard');
  const [{ id, row_version, draft_version }] = useState(artefact);
  return (
    <FormDialog
      title={`Discard the draft of version ${draft_version}`}
      description="It stays in the history, where a new draft can start from it. What is in force does not change."
      variant="danger"
      submitLabel="Discard the draft"
      command={command}
      onSubmit={async () =>
        (await command.run({ params: { path: { id } }, body: { row_version } })) && onClose()
      }
      onClose={onClose}
    />
  );
}

interface ActionsProps {
  artefact: Artefact;
  copy: WorkingCopy;
  onImported: () => void;
}

export function ArtefactActions({ artefact, copy, onImported }: ActionsProps): ReactNode {
  const { id, kind, key, draft } = artefact;
  const [dialog, setDialog] = useState<'copy' | 'import' | 'discard'>();
  const close = (): void => setDialog(undefined);
  const missingRole = useMissingRole('saveDraft');
  const unreadable = copy.content ? undefined : 'The text in the editor is not JSON.';
  const save = (format: EvalFileFormat): void =>
    download(`${key}.${format}`, writeEvalFile(copy.content ?? {}, format));
  return (
    <>
      {kind === 'eval_set' && (
        <Button icon={Upload} disabledReason={missingRole ?? unreadable} onClick={() => setDialog('import')}>
          Import cases
        </Button>
      )}
      <Menu
        label="More actions"
        items={[
          {
            label: 'Export as JSON',
            icon: Download,
            disabledReason: unreadable,
            onAction: () => save('json'),
          },
          kind === 'eval_set' && {
            label: 'Export the cases as JSON Lines',
            icon: Download,
            disabledReason: unreadable,
            onAction: () => save('jsonl'),
          },
          kind !== 'module_manifest' && {
            label: 'Make a copy',
            icon: Copy,
            disabledReason: missingRole,
            onAction: () => setDialog('copy'),
          },
          draft && {
            label: 'Discard the draft',
            icon: Trash2,
            disabledReason: missingRole,
            onAction: () => setDialog('discard'),
          },
        ]}
      >
        <Ellipsis aria-hidden className="size-4" />
      </Menu>
      {dialog === 'copy' && kind !== 'module_manifest' && (
        <NewArtefactDialog start={{ kind, copyOf: id, subjectId: artefact.subject?.id }} onClose={close} />
      )}
      {dialog === 'import' && <ImportDialog copy={copy} onImported={onImported} onClose={close} />}
      {dialog === 'discard' && <DiscardDialog artefact={artefact} onClose={close} />}
    </>
  );
}
