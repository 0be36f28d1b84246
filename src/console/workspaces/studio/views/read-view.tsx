import { CircleCheck, FileX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Valid } from '#core/studio/kinds.ts';
import { describeViolation } from '#core/text/violation.ts';
import type { Artefact } from '#generated/api.ts';
import { STAGES } from '#console/domain/studio/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Badge, Status } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { PageBody, Section } from '#console/ui/page.tsx';
import { Empty } from '#console/ui/states.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { RawJson, Value } from '#console/ui/value.tsx';
import { Overview } from './overviews.tsx';

function Fetches({ artefact: { fetches, published_version } }: { artefact: Artefact }): ReactNode {
  const columns: Column<Artefact['fetches'][number]>[] = [
    { header: 'Agent', cell: ({ agent }) => <ActorName actor={agent} /> },
    {
      header: 'Has',
      cell: ({ version }) =>
        version === published_version ? (
          <Status tone="ok" icon={CircleCheck} label={`Version ${version}`} />
        ) : (
          <Status tone="warn" icon={TriangleAlert} label={`Version ${version}, no longer in force`} />
        ),
    },
    { header: 'Fetched', className: 'text-right text-muted', cell: ({ at }) => <Time at={at} /> },
  ];
  return (
    <Section minor level={3} title="What each agent last fetched">
      {fetches.length === 0 ? (
        <p className="text-muted">No agent has fetched this profile yet.</p>
      ) : (
        <Table label="Fetches" columns={columns} rows={fetches} rowKey={({ agent }) => agent.id} />
      )}
    </Section>
  );
}

export function ReadView({ artefact }: { artefact: Artefact }): ReactNode {
  const { kind, draft, published, problems, unresolved } = artefact;
  const shown = draft ?? published;
  if (!shown)
    return (
      <Empty icon={FileX} title="Nothing here">
        Its only draft was discarded. A new one can start from it, under History.
      </Empty>
    );
  const { content } = shown;
  const findings = [...problems, ...unresolved];
  return (
    <PageBody>
      <Section
        title={draft ? `Draft of version ${shown.version}` : `Version ${shown.version}`}
        description={typeof content.description === 'string' && <Text>{content.description}</Text>}
        actions={draft && <Badge {...STAGES[draft.stage]} />}
      >
        <div className="flex flex-col gap-5">
          {findings.length > 0 && (
            <Notice
              tone={problems.length > 0 ? 'bad' : 'warn'}
              title={
                problems.length > 0 ? 'It does not meet its contract' : 'It names things that do not exist'
              }
            >
              <Value value={findings.map(describeViolation)} />
            </Notice>
          )}
          {problems.length === 0 && <Overview valid={{ kind, content } as Valid} />}
          {kind === 'agent_profile' && published && <Fetches artefact={artefact} />}
          <RawJson value={content} />
        </div>
      </Section>
    </PageBody>
  );
}
