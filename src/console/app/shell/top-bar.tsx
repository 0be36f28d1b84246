import { Keyboard, Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ConnectionState } from '#console/domain/connection-state.tsx';
import { Kbd } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { MockBadge } from '../demo/mock-badge.tsx';
import { UserMenu } from '../session/user-menu.tsx';
import { NotificationSwitch } from './notifications.tsx';
import { Palette } from './palette.tsx';
import { TopBarStop } from './stop-button.tsx';

const Shortcuts = lazyOverlay(() => import('./shortcuts.tsx'), 'Shortcuts');

export function TopBar(): ReactNode {
  const [open, setOpen] = useState<'palette' | 'shortcuts'>();
  const close = (): void => setOpen(undefined);
  useHotkey('mod+k', () => setOpen(open === 'palette' ? undefined : 'palette'));
  useHotkey('?', () => setOpen('shortcuts'));
  return (
    <header className="flex h-12 shrink-0 items-center gap-1.5 border-b px-2 sm:gap-2 sm:px-3">
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen('palette')}
        className="mr-auto flex h-8 items-center gap-2 rounded-md px-2 text-muted hover:bg-hover lg:w-72"
      >
        <Search aria-hidden className="size-3.5" />
        <span className="mr-auto max-sm:sr-only">Search or jump to…</span>
        <span aria-hidden className="max-lg:hidden">
          <Kbd>{/Mac|iP/.test(navigator.userAgent) ? '⌘' : 'Ctrl'} K</Kbd>
        </span>
      </button>
      <ConnectionState />
      <MockBadge />
      <TopBarStop />
      <NotificationSwitch />
      <Button
        variant="quiet"
        size="sm"
        icon={Keyboard}
        aria-label="Keyboard shortcuts"
        className="max-md:hidden"
        onClick={() => setOpen('shortcuts')}
      />
      <UserMenu />
      {open === 'palette' && <Palette onClose={close} />}
      {open === 'shortcuts' && <Shortcuts onClose={close} />}
    </header>
  );
}
