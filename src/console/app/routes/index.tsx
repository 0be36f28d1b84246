import { createFileRoute, Navigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { SessionGate } from '../session/session-gate.tsx';

function ToOwnStart(): ReactNode {
  return <Navigate to={useMe().customer ? '/client' : '/inbox'} replace />;
}

export const Route = createFileRoute('/')({
  component: () => (
    <SessionGate>
      <ToOwnStart />
    </SessionGate>
  ),
});
