import { Link, type LinkProps } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Text } from './text.tsx';

interface TitleCellProps {
  to: Extract<LinkProps['to'], `${string}/$id`>;
  id: string;
  title: string;
  detail: string;
  search?: { version: string };
}

/** The main cell of a list's row: a link that the whole row follows, and a line under it. */
export function TitleCell({ to, id, title, detail, search }: TitleCellProps): ReactNode {
  return (
    <>
      <Link
        data-row-link
        to={to}
        params={{ id }}
        search={search}
        className="line-clamp-2 wrap-anywhere sm:line-clamp-1 font-medium outline-none"
      >
        <Text>{title}</Text>
      </Link>
      <span className="block truncate text-muted">
        <Text>{detail}</Text>
      </span>
    </>
  );
}
