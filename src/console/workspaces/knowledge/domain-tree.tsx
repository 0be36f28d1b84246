import { useInfiniteQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { ChevronRight, FileText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KnowledgeBranch } from '#generated/api.ts';
import { api, pagedList } from '#console/api/client.ts';
import { ShowMore } from '#console/ui/list-table.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';

export const TREE_ROW =
  'flex min-h-7 w-full items-center gap-1.5 rounded-md px-2 text-left -outline-offset-2 hover:bg-hover aria-[current=page]:bg-accent-soft aria-[current=page]:font-medium';

/** A tree of up to this many entries starts with every branch open. */
const SMALL_TREE = 30;

const entriesIn = (branches: KnowledgeBranch[]): number =>
  branches.reduce((sum, { entries }) => sum + entries, 0);
const isWithin = (domain: string, path: string): boolean => `${domain}/`.startsWith(`${path}/`);

function Leaves({ domain }: { domain: string }): ReactNode {
  const list = useInfiniteQuery(pagedList('/knowledge/entries', { query: { domain, direct: true } }));
  return (
    <>
      {list.data?.pages
        .flatMap(({ items }) => items)
        .map(({ id, title }) => (
          <li key={id}>
            <Link to="/knowledge/$id" params={{ id }} title={title} className={TREE_ROW}>
              <FileText aria-hidden className="size-3.5 shrink-0 text-muted" />
              <span className="truncate">
                <Text>{title}</Text>
              </span>
            </Link>
          </li>
        ))}
      {(list.hasNextPage || list.error) && (
        <li>
          <ErrorNotice error={list.error} />
          <ShowMore list={list} />
        </li>
      )}
    </>
  );
}

interface LevelProps {
  /** The domains at this level and under it. */
  branches: KnowledgeBranch[];
  depth: number;
  startsOpen: (path: string) => boolean;
}

function Branch({ path, branches, depth, startsOpen }: LevelProps & { path: string }): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? startsOpen(path);
  const under = branches.filter(({ domain }) => domain !== path);
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setChosen(!isOpen)}
        className={clsx(TREE_ROW, depth === 1 ? 'font-medium' : 'text-muted')}
      >
        <ChevronRight aria-hidden className={clsx('size-3.5 shrink-0 text-muted', isOpen && 'rotate-90')} />
        <span className="flex-1 truncate">{path.split('/').at(-1)}</span>
        <span className="text-xs font-normal text-muted tabular-nums">{entriesIn(branches)}</span>
      </button>
      {isOpen && (
        <ul className="ml-3.5 border-l pl-0.5">
          <Level branches={under} depth={depth + 1} startsOpen={startsOpen} />
          {under.length < branches.length && <Leaves domain={path} />}
        </ul>
      )}
    </li>
  );
}

function Level({ branches, ...level }: LevelProps): ReactNode {
  const paths = new Set(branches.map(({ domain }) => domain.split('/').slice(0, level.depth).join('/')));
  return [...paths].map((path) => (
    <Branch
      key={path}
      path={path}
      branches={branches.filter(({ domain }) => isWithin(domain, path))}
      {...level}
    />
  ));
}

export function DomainTree(): ReactNode {
  const tree = api.useQuery('get', '/knowledge/tree');
  const id = useParams({ from: '/_staff/knowledge/$id', shouldThrow: false })?.id ?? '';
  const current =
    api.useQuery('get', '/knowledge/entries/{id}', { params: { path: { id } } }, { enabled: id !== '' }).data
      ?.content.domain ?? '';
  return (
    <Loaded query={tree}>
      {({ items }) =>
        items.length > 0 && (
          <ul aria-label="Domains" className="border-t pt-3">
            <Level
              branches={items}
              depth={1}
              startsOpen={(path) => entriesIn(items) <= SMALL_TREE || isWithin(current, path)}
            />
          </ul>
        )
      }
    </Loaded>
  );
}
