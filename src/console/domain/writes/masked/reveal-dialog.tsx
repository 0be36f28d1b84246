import { useState, type ReactNode } from 'react';
import { useCommand } from '#console/api/use-command.ts';
import { RevealForm } from '#console/domain/papers/reveal-form.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Text } from '#console/ui/text.tsx';
import { countOf } from '#core/text/words.ts';
import { maskedHandleOf, MOST_REVEALED } from '#core/writes/masked.ts';

export interface RevealDialogProps {
  handles: readonly string[];
  caseId: string;
  /** Without it, the dialog itself shows the values. */
  onRevealed?: (values: ReadonlyMap<string, string>) => void;
  onClose: () => void;
}

const FAULTS = {
  lost: 'That was recorded, but the reply was lost. Reveal them again.',
  altered:
    'The server gave values that are not the ones behind these handles. Do not approve this, and tell an administrator.',
};

export function RevealMaskedDialog({
  handles: offered,
  caseId,
  onRevealed,
  onClose,
}: RevealDialogProps): ReactNode {
  // As they were when it opened, so that what is recorded is what the title counted.
  const [handles] = useState(offered.slice(0, MOST_REVEALED));
  const command = useCommand('/masked-values/reveal');
  const [fault, setFault] = useState<keyof typeof FAULTS>();
  const [shown, setShown] = useState<ReadonlyMap<string, string>>();

  async function reveal(reason: string): Promise<void> {
    const answer = await command.run({ body: { handles, case_id: caseId, reason } });
    if (!answer) return;
    if (!answer.values) return setFault('lost');
    if (answer.values.some(({ handle, salt, value }) => maskedHandleOf(salt, value) !== handle))
      return setFault('altered');
    const values = new Map(answer.values.map(({ handle, value }) => [handle, value]));
    if (!onRevealed) return setShown(values);
    onRevealed(values);
    onClose();
  }

  return (
    <Dialog
      title={`Reveal ${countOf(handles.length, 'masked value')}`}
      description={`${caseId} will show that you revealed ${handles.length === 1 ? 'it' : 'them'}, and why.`}
      onClose={onClose}
    >
      {shown ? (
        <dl className="space-y-2 font-mono text-xs wrap-anywhere">
          {[...shown].map(([handle, value]) => (
            <div key={handle}>
              <dt className="text-muted">{handle}</dt>
              <dd className="text-sm select-all">
                <Text>{value}</Text>
              </dd>
            </div>
          ))}
        </dl>
      ) : (
        <RevealForm command={command} onReveal={reveal} onCancel={onClose}>
          {fault && <Notice tone={fault === 'lost' ? 'warn' : 'bad'}>{FAULTS[fault]}</Notice>}
        </RevealForm>
      )}
    </Dialog>
  );
}
