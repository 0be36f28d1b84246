import { Link } from '@tanstack/react-router';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { fetchProof, useDownload } from '#console/domain/proof/files.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import type { CaseProps } from '../case-props.ts';

export function ProofPanel({ theCase: { id, erased_by } }: CaseProps): ReactNode {
  const saving = useDownload(`${id}.proof.json`, () => fetchProof('/cases/{id}/proof', id));
  return (
    <Section minor title="Proof">
      <p className="text-muted">
        One file that an outsider can check.{' '}
        {erased_by ? 'It names what was erased.' : 'It holds this case’s cards and rows.'}
      </p>
      <div className="flex flex-wrap gap-2">
        <Link to="/proof" search={{ case: id }} className={buttonClass({ size: 'sm' })}>
          Read the proof
        </Link>
        <Button size="sm" icon={Download} isPending={saving.isPending} onClick={() => saving.mutate()}>
          Download proof
        </Button>
      </div>
      <ErrorNotice error={saving.error} />
    </Section>
  );
}
