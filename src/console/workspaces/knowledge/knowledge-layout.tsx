import { Link, Outlet, useNavigate, useSearch } from '@tanstack/react-router';
import { GitPullRequest, Library, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Page } from '#console/ui/page.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { DomainTree, TREE_ROW } from './domain-tree.tsx';
import { ProposeButton } from './propose-button.tsx';

const COUNT_UP_TO = 99;

function WaitingCount(): ReactNode {
  const { data } = api.useQuery('get', '/knowledge/proposals', {
    params: { query: { state: 'open', limit: COUNT_UP_TO } },
  });
  return (
    data &&
    data.items.length > 0 && (
      <Badge tone="accent" label={`${data.items.length}${data.next ? '+' : ''} waiting`} />
    )
  );
}

export function KnowledgeLayout(): ReactNode {
  const { q, domain } = useSearch({ from: '/_staff/knowledge/', shouldThrow: false }) ?? {};
  const navigate = useNavigate();
  return (
    <Page
      title="Knowledge"
      actions={
        <ProposeButton variant="primary" icon={Plus} domain={domain}>
          New entry
        </ProposeButton>
      }
    >
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <nav
          aria-label="Knowledge"
          className="relative shrink-0 space-y-3 overflow-y-auto p-3 max-md:max-h-48 max-md:border-b md:w-60 md:border-r xl:w-70"
        >
          <SearchField
            label="Search knowledge"
            value={q}
            onChange={(next) =>
              void navigate({ to: '/knowledge', search: { q: next, domain }, replace: q !== undefined })
            }
          />
          <div>
            <Link to="/knowledge" activeOptions={{ exact: true }} className={TREE_ROW}>
              <Library aria-hidden className="size-3.5 text-muted" /> All entries
            </Link>
            <Link to="/knowledge/proposals" className={TREE_ROW}>
              <GitPullRequest aria-hidden className="size-3.5 text-muted" />{' '}
              <span className="flex-1">Proposals</span> <WaitingCount />
            </Link>
          </div>
          <DomainTree />
        </nav>
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <Outlet />
        </div>
      </div>
    </Page>
  );
}
