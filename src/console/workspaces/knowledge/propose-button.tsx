import { useNavigate } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { Button } from '#console/ui/button.tsx';

export function ProposeButton({
  entry,
  domain,
  ...button
}: ComponentProps<typeof Button> & { entry?: string; domain?: string }): ReactNode {
  const navigate = useNavigate();
  return (
    <Button
      disabledReason={useMissingRole('proposeKnowledge')}
      onClick={() => void navigate({ to: '/knowledge/propose', search: { entry, domain } })}
      {...button}
    />
  );
}
