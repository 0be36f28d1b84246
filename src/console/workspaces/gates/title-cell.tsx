import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Text } from '../../ui/text.tsx';

interface TitleCellProps {
  to: '/gates/writes/$id' | '/gates/shapes/$id' | '/gates/batches/$id';
  id: string;
  title: string;
  detail: string;
}

export function TitleCell({ to, id, title, detail }: TitleCellProps): ReactNode {
  return (
    <>
      <Link data-row-link to={to} params={{ id }} className="block truncate font-medium outline-none">
        <Text>{title}</Text>
      </Link>
      <span className="block truncate text-muted">
        <Text>{detail}</Text>
      </span>
    </>
  );
}
