import type { ReactNode } from 'react';
import { StopButton } from '#console/domain/control/stop-button.tsx';
import type { ShellSlot } from '../shell-slots.ts';

function TopBarStop(): ReactNode {
  return (
    <StopButton size="sm" className="text-bad">
      <span className="max-sm:sr-only">Stop agents</span>
    </StopButton>
  );
}

export const slot: ShellSlot = { place: 'topbar', order: 20, Component: TopBarStop };
