import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { handlesIn } from '#core/text/handles.ts';
import { formatBytes } from '#core/service/limits.ts';
import { describeViolation } from '#core/text/violation.ts';
import type { Paper } from '#generated/api.ts';
import { api, pagedList } from '#console/api/client.ts';
import { CaseReference } from '#console/domain/cases/byline.tsx';
import { HandleButtons } from '#console/domain/papers/handle-button.tsx';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Fact, Facts, Section } from '#console/ui/page.tsx';
import { Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import type { OpenedPaper } from './use-opened-paper.ts';

function ContractCheck({ paper: { id, version } }: { paper: Paper }): ReactNode {
  const { data, error } = api.useQuery('get', '/papers/{id}/check', {
    params: { path: { id }, query: { version } },
  });
  if (!data) return <ErrorNotice error={error} />;
  if (data.violations.length === 0) return <Status tone="ok" icon={CircleCheck} label="Meets its contract" />;
  return (
    <>
      <Status tone="bad" icon={CircleAlert} label="Breaks its contract" />
      <Prose>{data.violations.map(describeViolation).join('\n')}</Prose>
    </>
  );
}

function Versions({ paper: { id, version: shown } }: { paper: Paper }): ReactNode {
  const list = useInfiniteQuery(pagedList('/papers/{id}/versions', { path: { id }, query: { limit: 10 } }));
  const to = { to: '/papers/$id', params: { id } } as const;
  return (
    <Section minor title="Versions">
      <ul className="-mx-2">
        {list.data?.pages
          .flatMap(({ items }) => items)
          .map(({ version, author, stored_at }) => (
            <li
              key={version}
              className={clsx('flex items-center gap-2 rounded-md pr-2', version === shown && 'bg-hover')}
            >
              <Link
                {...to}
                search={{ version: String(version) }}
                className="min-w-0 flex-1 rounded-md px-2 py-1.5 hover:underline"
              >
                <span className="font-medium">Version {version}</span>
                <span className="block truncate text-xs text-muted">
                  {author.name}, <Time inRow at={stored_at} />
                </span>
              </Link>
              {version !== shown && (
                <Link
                  {...to}
                  search={{
                    version: String(Math.max(version, shown)),
                    against: String(Math.min(version, shown)),
                  }}
                  aria-label={`Compare with version ${version}`}
                  className="py-1 link"
                >
                  Compare
                </Link>
              )}
            </li>
          ))}
      </ul>
      <ShowMore list={list} />
    </Section>
  );
}

function Openings({ id }: { id: string }): ReactNode {
  const list = useInfiniteQuery(pagedList('/papers/{id}/openings', { path: { id }, query: { limit: 5 } }));
  return (
    <Section minor title="Opened by">
      <ul className="space-y-1.5">
        {list.data?.pages
          .flatMap(({ items }) => items)
          .map(({ seq_no, by, version, at }) => (
            <li key={seq_no} className="flex justify-between gap-2">
              <span className="min-w-0">
                <ActorName actor={by} />
              </span>
              <span className="shrink-0 text-xs/5 text-muted">
                v{version}, <Time inRow at={at} />
              </span>
            </li>
          ))}
      </ul>
      <ShowMore list={list} />
    </Section>
  );
}

export function PaperSide({
  paper,
  opened,
  stated,
}: {
  paper: Paper;
  opened?: OpenedPaper;
  stated: string;
}): ReactNode {
  const handles = opened?.hash === stated ? handlesIn(opened.text) : [];
  return (
    <aside
      aria-label="About this paper"
      className="relative shrink-0 divide-y overflow-y-auto *:p-4 max-lg:max-h-[40%] max-lg:border-t lg:w-80 lg:border-l"
    >
      <Facts>
        <Fact label="Case">
          <CaseReference {...paper.case} />
        </Fact>
        <Fact label="By">
          <ActorName actor={paper.author} />
        </Fact>
        <Fact label="Stored">
          <Time at={paper.stored_at} />
        </Fact>
        <Fact label="File">
          {paper.file_name}, {formatBytes(paper.bytes)}
        </Fact>
      </Facts>
      {opened && (
        <Section minor title="Checks">
          <HashCheck computed={opened.hash} stated={stated} />
          {paper.contract && opened.hash === stated && (
            <div className="text-muted">
              <ContractCheck paper={paper} />
            </div>
          )}
        </Section>
      )}
      {handles.length > 0 && (
        <Section minor title="Personal details" description="Each appears in the text as a handle.">
          <HandleButtons ids={handles} caseId={paper.case.id} />
        </Section>
      )}
      <Versions paper={paper} />
      {opened && <Openings id={paper.id} />}
    </aside>
  );
}
