import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi, Link } from '@tanstack/react-router';
import { Archive, BookOpen, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { KnowledgeSummary } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Highlighted } from '#console/ui/highlighted.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Toolbar } from '#console/ui/page.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

const route = getRouteApi('/_staff/knowledge/');

function columnsFor(search: string | undefined): Column<KnowledgeSummary>[] {
  return [
    {
      header: 'Entry',
      className: 'w-full max-w-0',
      cell: ({ id, title, excerpt, retired }) => (
        <>
          <Link
            data-row-link
            to="/knowledge/$id"
            params={{ id }}
            className="block truncate font-medium outline-none"
          >
            {retired && (
              <>
                <Badge icon={Archive} label="Retired" />{' '}
              </>
            )}
            <Highlighted text={title} search={search} />
          </Link>
          <span className="line-clamp-2 text-muted">
            <Highlighted text={excerpt} search={search} />
          </span>
        </>
      ),
    },
    { header: 'Domain', className: 'max-xl:hidden', cell: ({ domain }) => <Id>{domain}</Id> },
    {
      header: 'Changed',
      className: 'text-right text-muted',
      cell: ({ updated_at }) => <Time inRow at={updated_at} />,
    },
  ];
}

export function EntryList(): ReactNode {
  const { q, domain } = route.useSearch();
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(pagedList('/knowledge/entries', { query: { q, domain } }));
  const empty =
    q || domain ? (
      <Empty icon={SearchX} title="No entry matches">
        Every word has to occur in an accepted entry.
      </Empty>
    ) : (
      <Empty icon={BookOpen} title="No entries yet">
        People and agents propose entries, and so does each Support case that closes with a lesson. Accepted
        ones appear here.
      </Empty>
    );
  return (
    <>
      {domain && (
        <Toolbar>
          <span className="text-muted">In</span>{' '}
          <span className="font-medium">
            <Text>{domain}</Text>
          </span>
          <Button
            size="sm"
            variant="quiet"
            icon={X}
            aria-label="Show every domain"
            onClick={() => void navigate({ search: { q } })}
          />
        </Toolbar>
      )}
      <ListTable label="Entries" list={list} columns={columnsFor(q)} rowKey={({ id }) => id} empty={empty} />
    </>
  );
}
