import { Link } from '@tanstack/react-router';
import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PaperRef } from '#core/cases/paper-ref.ts';
import { api } from '#console/api/client.ts';
import { Text } from '#console/ui/text.tsx';

/** Opens the very version that was referred to, whatever has been stored since. */
export function PaperLink({ paper_id: id, hash }: PaperRef): ReactNode {
  const { data } = api.useQuery('get', '/papers/{id}', { params: { path: { id }, query: { hash } } });
  return (
    <Link
      to="/papers/$id"
      params={{ id }}
      search={{ hash }}
      className="inline-flex min-h-6 max-w-full items-center gap-1.5 rounded-md border px-2 align-top text-sm hover:bg-hover"
    >
      <Paperclip aria-hidden className="size-3 shrink-0 text-muted" />
      <span className="truncate">
        <Text>{data?.title ?? id}</Text>
      </span>
      {data && data.latest_version > 1 && <span className="shrink-0 text-muted">version {data.version}</span>}
    </Link>
  );
}
