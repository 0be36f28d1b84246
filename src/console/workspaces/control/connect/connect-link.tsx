import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { buttonClass } from '#console/ui/button.tsx';

export function ConnectLink(): ReactNode {
  return (
    <Link to="/control/connect" className={buttonClass({ size: 'sm' })}>
      Connect an agent
    </Link>
  );
}
