import { getRouteApi, Link } from '@tanstack/react-router';
import { Archive, ArchiveRestore, GitPullRequest, Pencil } from 'lucide-react';
import { type ReactNode } from 'react';
import type { KnowledgeEntry } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Byline, CaseReference } from '#console/domain/cases/byline.tsx';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { Markdown } from '#console/ui/markdown.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Review } from '#console/ui/review.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { EntryHistory } from './entry-history.tsx';
import { ProposeButton } from './propose-button.tsx';

const route = getRouteApi('/_staff/knowledge/$id');

const VIEWS = [
  { value: 'text', label: 'Entry' },
  { value: 'history', label: 'History' },
] as const;

function Retire({ entry: { id, row_version } }: { entry: KnowledgeEntry }): ReactNode {
  const navigate = route.useNavigate();
  const command = useCommand('/knowledge/proposals');
  async function propose(reason: string): Promise<unknown> {
    const proposal = await command.run({ body: { entry: { id, row_version }, content: null, reason } });
    if (proposal) void navigate({ to: '/knowledge/proposals/$id', params: { id: proposal.id } });
    return proposal;
  }
  return (
    <DialogButton
      variant="quiet"
      icon={Archive}
      disabledReason={useMissingRole('proposeKnowledge')}
      dialog={(close) => (
        <ReasonDialog
          title="Retire this entry"
          description="Once an approver agrees, agents can no longer find or read it. Its history stays."
          command={command}
          submitLabel="Propose retiring it"
          draftName={`knowledge-retire.${id}`}
          run={propose}
          onClose={close}
        />
      )}
    >
      Retire
    </DialogButton>
  );
}

function WaitingProposals({ id }: { id: string }): ReactNode {
  const { data } = api.useQuery('get', '/knowledge/proposals', {
    params: { query: { entry_id: id, state: 'open' } },
  });
  return data?.items.map((proposal) => (
    <Notice
      key={proposal.id}
      quiet
      icon={GitPullRequest}
      action={
        <Link
          to="/knowledge/proposals/$id"
          params={{ id: proposal.id }}
          className={buttonClass({ size: 'sm' })}
        >
          Review {proposal.id}
        </Link>
      }
    >
      A proposal by {proposal.proposed_by.name} is waiting.
    </Notice>
  ));
}

function EntryText({ entry: { content, sources } }: { entry: KnowledgeEntry }): ReactNode {
  return (
    <>
      <Markdown>{content.body}</Markdown>
      {sources.length > 0 && (
        <Section minor level={3} title="Source cases">
          <ul className="box divide-y">
            {sources.map((source) => (
              <li key={source.id} className="flex items-baseline gap-3 px-3 py-2">
                <Id>{source.id}</Id> <CaseReference {...source} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function LoadedEntry({ entry }: { entry: KnowledgeEntry }): ReactNode {
  const { id, content, retired, row_version } = entry;
  const { view } = route.useSearch();
  const navigate = route.useNavigate();
  const eyebrow = (
    <>
      <Id>{id}</Id>
      <Link to="/knowledge" search={{ domain: content.domain }} className="link py-0.5">
        {content.domain}
      </Link>
      {retired && <Badge tone="warn" icon={Archive} label="Retired: agents cannot read it" />}
    </>
  );
  const byline = (
    <Byline
      by={entry.author}
      verb={`wrote version ${row_version}, accepted by ${entry.accepted_by.name}`}
      at={entry.updated_at}
    />
  );
  return (
    <Review eyebrow={eyebrow} title={content.title} byline={byline}>
      <div className="flex flex-wrap items-center gap-2 border-b pb-3">
        <div className="mr-auto">
          <Segmented
            label="Show"
            options={VIEWS}
            value={view ?? 'text'}
            onChange={(next) => void navigate({ search: { view: next === 'history' ? next : undefined } })}
          />
        </div>
        {!retired && <Retire entry={entry} />}
        <ProposeButton entry={id} icon={retired ? ArchiveRestore : Pencil}>
          {retired ? 'Propose restoring it' : 'Propose a change'}
        </ProposeButton>
      </div>
      {view === 'history' ? <EntryHistory id={id} /> : <EntryText entry={entry} />}
      <WaitingProposals id={id} />
    </Review>
  );
}

export function EntryPage(): ReactNode {
  const { id } = route.useParams();
  const query = api.useQuery('get', '/knowledge/entries/{id}', { params: { path: { id } } });
  return <Loaded query={query}>{(entry) => <LoadedEntry key={id} entry={entry} />}</Loaded>;
}
