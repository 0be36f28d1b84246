import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, API_URL, http } from '#console/api/client.ts';
import { rememberBreak } from '#console/domain/control/remembered-break.ts';
import { remember, useRemembered, type Remembered } from '#console/domain/control/remembered-checkpoint.ts';
import { fetchNote, fetchVerifierKey, useDownload } from '#console/domain/proof/files.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { download } from '#console/ui/download.ts';
import { Hash } from '#console/ui/hash.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Time } from '#console/ui/time.tsx';

function saveCheckpoint(name: string, checkpoint: { seq_no: number }): void {
  download(`${name}-${checkpoint.seq_no}.json`, `${JSON.stringify(checkpoint, null, 2)}\n`);
}

function ForgetDialog({ remembered, onClose }: { remembered: Remembered; onClose: () => void }): ReactNode {
  function forget(): void {
    saveCheckpoint('forgotten-checkpoint', remembered);
    remember(undefined);
    rememberBreak(undefined);
  }
  return (
    <FormDialog
      title={`Forget record ${remembered.seq_no}?`}
      description="Do this only when you know why the ledger changed, such as a restore from a backup. It may be the only evidence, so a copy is saved first."
      command={{ isPending: false, error: null }}
      variant="danger"
      submitLabel="Save a copy and forget it"
      onSubmit={forget}
      onClose={onClose}
    />
  );
}

function Row({
  title,
  action,
  children,
}: {
  title: string;
  action: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-2.5">
      <div className="min-w-48 flex-1">
        <p className="font-medium">{title}</p>
        <p className="text-muted">{children}</p>
      </div>
      {action}
    </li>
  );
}

export function Checkpoints(): ReactNode {
  const remembered = useRemembered();
  const { data: key, error: keyError } = api.useQuery('get', '/control/ledger/public-key');
  const verifierKey = useDownload('verifier-key.txt', fetchVerifierKey);
  const note = useDownload('checkpoint.note', fetchNote);
  const signed = api.useQuery('get', '/control/ledger/tree').data?.signed;
  const signing = useMutation({
    mutationFn: () => http.GET('/control/ledger/checkpoint'),
    onSuccess: ({ data }) => data && saveCheckpoint('checkpoint', data),
  });
  return (
    <Section
      title="Evidence to keep"
      description="A chain cannot show that its end was cut, or that all of it was rewritten. A checkpoint kept elsewhere can."
    >
      <ul className="box divide-y">
        <Row
          title="Remembered by this browser"
          action={
            remembered && (
              <DialogButton dialog={(close) => <ForgetDialog remembered={remembered} onClose={close} />}>
                Forget…
              </DialogButton>
            )
          }
        >
          {remembered ? (
            <>
              Record {remembered.seq_no}, verified <Time at={remembered.verified_at} />. Its hash is{' '}
              <Hash value={remembered.record_hash} />
              {remembered.tree &&
                remembered.tree.size > remembered.seq_no &&
                ` Since then, this browser has proved that the ledger only grew, to record ${remembered.tree.size}.`}
            </>
          ) : (
            'Nothing yet. Verify in this browser, and it will raise an alarm if that ledger is ever cut or rewritten.'
          )}
        </Row>
        <Row
          title="Verifier key"
          action={
            <Button icon={Download} isPending={verifierKey.isPending} onClick={() => verifierKey.mutate()}>
              Download verifier key
            </Button>
          }
        >
          Checks signed notes, and{' '}
          <Link to="/proof" className="link">
            the proof of any case
          </Link>
          . Give it to your auditor now.
        </Row>
        <Row
          title="Signed note"
          action={
            <Button icon={Download} isPending={note.isPending} onClick={() => note.mutate()}>
              Download note
            </Button>
          }
        >
          The root of the whole ledger, from which{' '}
          <code className="font-mono text-xs">countersign ledger watch</code> can start.{' '}
          {signed && (
            <>
              The last one on schedule was of record {signed.size}, <Time at={signed.at} />.
            </>
          )}
        </Row>
        <Row
          title="Signed checkpoint"
          action={
            <Button icon={Download} isPending={signing.isPending} onClick={() => signing.mutate()}>
              Download checkpoint
            </Button>
          }
        >
          The server’s signed word on its last record, for checking an export. Keep it away from the server.
        </Row>
        <Row
          title="Public key"
          action={
            key && (
              <Button icon={Download} onClick={() => download('public-key.pem', key.pem)}>
                Download key
              </Button>
            )
          }
        >
          Checks those checkpoints.{' '}
          {key && (
            <>
              Fingerprint <Hash value={key.fingerprint} />
            </>
          )}
        </Row>
        <Row
          title="The whole ledger"
          action={
            <a download href={`${API_URL}/control/ledger/export`} className={buttonClass()}>
              <Download aria-hidden className="size-3.5" />
              Download ledger
            </a>
          }
        >
          One record a line, for <code className="font-mono text-xs">countersign ledger verify</code>.
        </Row>
      </ul>
      <ErrorNotice error={signing.error ?? keyError ?? verifierKey.error ?? note.error} />
    </Section>
  );
}
