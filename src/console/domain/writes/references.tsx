import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

const PAGES = {
  write: '/gates/writes/$id',
  shape: '/gates/shapes/$id',
  batch: '/gates/batches/$id',
} as const;

export function Reference({ to, id }: { to: keyof typeof PAGES; id: string }): ReactNode {
  return (
    <Link to={PAGES[to]} params={{ id }} className="link whitespace-nowrap">
      {id}
    </Link>
  );
}
