import { getRouteApi, Link, Navigate } from '@tanstack/react-router';
import { Download, EyeOff, Upload } from 'lucide-react';
import { type ReactNode } from 'react';
import type { Paper } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { kindOfPaper } from '#console/domain/papers/looks.ts';
import { UploadDialog } from '#console/domain/papers/upload-dialog.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { download } from '#console/ui/download.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Page, PageBody } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { IfIntact, PaperChanges, PaperContent } from './paper-content.tsx';
import { PaperSide } from './paper-side.tsx';
import { useOpenedPaper } from './use-opened-paper.ts';

const route = getRouteApi('/_staff/papers/$id');

function NewVersion({ paper }: { paper: Paper }): ReactNode {
  const navigate = route.useNavigate();
  return (
    <DialogButton
      icon={Upload}
      disabledReason={useMissingRole('uploadPaper')}
      dialog={(close) => (
        <UploadDialog
          caseId={paper.case.id}
          after={paper}
          onStored={({ version }) => void navigate({ search: { version: String(version) } })}
          onClose={close}
        />
      )}
    >
      New version
    </DialogButton>
  );
}

function Version({ paper, stated }: { paper: Paper; stated: string }): ReactNode {
  const { against } = route.useSearch();
  const opened = useOpenedPaper(paper.id, paper.version);
  const intact = opened.data?.hash === stated ? opened.data : undefined;
  const toLatest = (
    <Link
      to="/papers/$id"
      params={{ id: paper.id }}
      search={{ version: String(paper.latest_version) }}
      className="link"
    >
      Read version {paper.latest_version}
    </Link>
  );
  return (
    <Page
      title={paper.title}
      parent={{ label: 'Papers', to: '/papers' }}
      status={
        <>
          <Id>{paper.id}</Id>
          <Badge {...kindOfPaper(paper)} />
        </>
      }
      actions={
        <>
          <NewVersion paper={paper} />
          <Button
            icon={Download}
            disabledReason={intact ? undefined : 'A paper can be saved once it is open and its hash matches.'}
            onClick={() => intact && download(paper.file_name, intact.bytes)}
          >
            Download
          </Button>
        </>
      }
    >
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <PageBody width="reading">
          {paper.version < paper.latest_version && (
            <Notice tone="warn" action={toLatest}>
              This is version {paper.version} of {paper.latest_version}.
            </Notice>
          )}
          {paper.unsearched && (
            <Notice icon={EyeOff} title="Not searched for personal details">
              It is stored as it came, so it may hold some. Agents cannot open it: tell them what they need,
              or upload it as UTF-8 text.
            </Notice>
          )}
          <IfIntact opened={opened} stated={stated}>
            {(shown) =>
              against ? (
                <PaperChanges after={shown} against={Number(against)} />
              ) : (
                <PaperContent opened={shown} />
              )
            }
          </IfIntact>
        </PageBody>
        <PaperSide paper={paper} opened={opened.data} stated={stated} />
      </div>
    </Page>
  );
}

export function PaperPage(): ReactNode {
  const { id } = route.useParams();
  const { version, hash } = route.useSearch();
  const query = { hash, version: version ? Number(version) : undefined };
  return (
    <Loaded query={api.useQuery('get', '/papers/{id}', { params: { path: { id }, query } }, { gcTime: 0 })}>
      {(paper) =>
        (version ?? hash) ? (
          <Version key={`${id} ${paper.version}`} paper={paper} stated={hash ?? paper.hash} />
        ) : (
          // Pinned in the address, so that a newer version never replaces what is being read.
          <Navigate to="/papers/$id" params={{ id }} search={{ version: String(paper.version) }} replace />
        )
      }
    </Loaded>
  );
}
