import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { IssuedToken, Member } from '../../../../generated/api.ts';
import { API_URL } from '../../../api/client.ts';
import { useCommand } from '../../../api/use-command.ts';
import { binderOf } from '../../../domain/control/bind.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog, FormDialog } from '../../../ui/dialog.tsx';
import { Select, TextField } from '../../../ui/fields.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { CodeBlock } from '../../../ui/value.tsx';

const LIFETIMES = [
  { value: '7', label: 'In 7 days' },
  { value: '30', label: 'In 30 days' },
  { value: '90', label: 'In 90 days' },
  { value: '365', label: 'In a year' },
  { value: '', label: 'Never' },
];

function Secret({ secret }: { secret: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <>
      <div className="flex items-end gap-2">
        <TextField
          autoFocus
          readOnly
          label="Token"
          className="flex-1 *:[input]:font-mono *:[input]:text-xs"
          value={secret}
          onChange={() => undefined}
          onFocus={({ target }) => target.select()}
        />
        {isSecureContext && (
          <Button
            icon={isCopied ? Check : Copy}
            onClick={() => void navigator.clipboard.writeText(secret).then(() => setCopied(true))}
          >
            {isCopied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </div>
      <p className="text-muted">To try it, put it in COUNTERSIGN_TOKEN and run:</p>
      <CodeBlock>{`curl -H "Authorization: Bearer $COUNTERSIGN_TOKEN" \\\n  ${API_URL}/me`}</CodeBlock>
    </>
  );
}

export function IssueTokenDialog({ holder, onClose }: { holder: Member; onClose: () => void }): ReactNode {
  const command = useCommand('/control/tokens');
  const [draft, setDraft] = useState({ label: '', days: '90' });
  const [issued, setIssued] = useState<IssuedToken>();
  const bind = binderOf(draft, setDraft);
  const body = {
    principal_id: holder.id,
    label: draft.label,
    expires_in_days: Number(draft.days) || undefined,
  };

  if (issued) {
    // It has no onClose, so that a stray click or key cannot lose the secret.
    return (
      <Dialog
        title="Copy the token now"
        description="It is shown only this once. The server keeps nothing but its hash."
      >
        <div className="flex flex-col gap-3">
          {issued.secret ? (
            <Secret secret={issued.secret} />
          ) : (
            <Notice tone="warn" title="The reply that held the token was lost">
              Revoke {issued.token.id}, and issue another.
            </Notice>
          )}
          <Button variant="primary" className="self-end" onClick={onClose}>
            Done
          </Button>
        </div>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={`New token for ${holder.name}`}
      command={command}
      submitLabel="Issue the token"
      onSubmit={async () => setIssued(await command.run({ body }))}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        label="Label"
        hint="Where it will be used, so that you know later what revoking it stops."
        maxLength={200}
        {...bind('label')}
      />
      <Select label="Expires" options={LIFETIMES} {...bind('days')} />
    </FormDialog>
  );
}
