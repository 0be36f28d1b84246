import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMe } from '#console/api/me.ts';
import { Badge } from '#console/ui/badge.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';

const MockSwitches = lazyOverlay(() => import('./mock-switches.tsx'), 'MockSwitches');

export function MockBadge(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useMe().mock) return null;
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className="flex h-7 items-center rounded-full"
      >
        <Badge icon={FlaskConical} label="Mock data" />
      </button>
      {isOpen && <MockSwitches onClose={() => setOpen(false)} />}
    </>
  );
}
