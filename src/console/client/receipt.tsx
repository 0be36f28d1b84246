import { Link } from '@tanstack/react-router';
import { Download, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { fetchProof, fetchVerifierKey, useDownload } from '#console/domain/proof/files.ts';
import { Button } from '#console/ui/button.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Fact, Facts, Section } from '#console/ui/page.tsx';
import type { Acceptance } from '#generated/api.ts';

export function Receipt({
  acceptance: { summary, artefact_hash, decision },
}: {
  acceptance: Acceptance;
}): ReactNode {
  const { customer } = useMe();
  const id = summary.request_id;
  const proof = useDownload(`${id}.proof.json`, () => fetchProof('/client/requests/{id}/proof', id));
  const key = useDownload('verifier-key.txt', fetchVerifierKey);
  if (!decision) return null;
  return (
    <div className="box break-inside-avoid p-4 text-base">
      <Section
        title="Receipt"
        actions={
          <Button size="lg" icon={Printer} className="print:hidden" onClick={() => print()}>
            Print
          </Button>
        }
      >
        <Facts>
          <Fact label="Request">{summary.request_id}</Fact>
          <Fact label="Accepted by">
            {decision.by}, {customer?.name}
          </Fact>
          <Fact label="On">{formatExact(decision.at)}</Fact>
          <Fact label="Summary code">
            <code className="text-xs">{artefact_hash}</code>
          </Fact>
          <Fact label="Record code">
            <code className="text-xs">{decision.record_hash}</code>
          </Fact>
        </Facts>
        <p className="text-sm text-muted">
          With these two codes, you can later show exactly what you accepted, and when.
        </p>
        <div className="space-y-2 border-t pt-3 print:hidden">
          <p className="text-sm text-muted">
            Keep these two files, and anyone can{' '}
            <Link to="/proof" className="link">
              check that
            </Link>{' '}
            without asking us.
          </p>
          <div className="flex flex-wrap gap-2">
            <Button size="lg" icon={Download} isPending={proof.isPending} onClick={() => proof.mutate()}>
              Download proof
            </Button>
            <Button size="lg" icon={Download} isPending={key.isPending} onClick={() => key.mutate()}>
              Download key
            </Button>
          </div>
          <ErrorNotice error={proof.error ?? key.error} />
        </div>
      </Section>
    </div>
  );
}
