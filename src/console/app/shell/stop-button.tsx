import type { ReactNode } from 'react';
import { StopButton } from '#console/domain/control/stop-button.tsx';

export function TopBarStop(): ReactNode {
  return (
    <StopButton size="sm" className="text-bad">
      <span className="max-sm:sr-only">Stop agents</span>
    </StopButton>
  );
}
