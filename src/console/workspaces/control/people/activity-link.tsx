import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

export function ActivityLink({ actor }: { actor: string }): ReactNode {
  return (
    <Link to="/control/audit" search={{ actor }} className="link">
      Activity in the ledger
    </Link>
  );
}
