import { Link } from '@tanstack/react-router';
import { Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { hasEnded } from '#core/cases/case-rules.ts';
import type { Case } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { Status } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { Section } from '#console/ui/page.tsx';
import { Text } from '#console/ui/text.tsx';
import { kindOfPaper } from './looks.ts';

const UploadDialog = lazyOverlay(() => import('./upload-dialog.tsx'), 'UploadDialog');

export function CasePapers({ theCase: { id, state } }: { theCase: Case }): ReactNode {
  const { data } = api.useQuery('get', '/papers', { params: { query: { case_id: id, limit: 8 } } });
  const [isUploading, setUploading] = useState(false);
  const mayUpload = !useMissingRole('uploadPaper') && !hasEnded(state);
  if (!data || (data.items.length === 0 && !mayUpload)) return null;
  return (
    <Section
      minor
      title="Papers"
      actions={
        mayUpload && (
          <Button
            size="sm"
            variant="quiet"
            icon={Upload}
            className="-my-1.5 -mr-2"
            onClick={() => setUploading(true)}
          >
            Upload
          </Button>
        )
      }
    >
      {data.items.length === 0 && <p className="text-muted">None yet.</p>}
      <ul className="-mx-2">
        {data.items.map((paper) => (
          <li key={paper.id}>
            <Link
              to="/papers/$id"
              params={{ id: paper.id }}
              search={{ version: String(paper.version) }}
              className="block rounded-md px-2 py-1.5 hover:bg-hover"
            >
              <span className="block truncate">
                <Text>{paper.title}</Text>
              </span>
              <span className="flex justify-between text-xs/5 text-muted">
                <Status {...kindOfPaper(paper)} />
                {paper.case.id === id
                  ? `Version ${paper.version}`
                  : `Version ${paper.version}, from ${paper.case.id}`}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {data.next && (
        <Link to="/papers" search={{ case: id }} className="link">
          All papers of this case
        </Link>
      )}
      {isUploading && <UploadDialog caseId={id} onClose={() => setUploading(false)} />}
    </Section>
  );
}
