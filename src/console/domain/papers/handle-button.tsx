import { Eye } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMissingRole } from '../../api/me.ts';
import { Button } from '../../ui/button.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';

const RevealDialog = lazyComponent(() => import('./reveal-dialog.tsx'), 'RevealDialog');

function HandleButton({ id }: { id: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        size="sm"
        icon={Eye}
        disabledReason={useMissingRole('revealHandle')}
        onClick={() => setOpen(true)}
      >
        Reveal {id}
      </Button>
      {isOpen && <RevealDialog id={id} onClose={() => setOpen(false)} />}
    </>
  );
}

export function HandleButtons({ ids }: { ids: readonly string[] }): ReactNode {
  return (
    <div className="flex max-h-64 flex-wrap gap-1.5 overflow-y-auto text-sm *:-outline-offset-2">
      {ids.map((id) => (
        <HandleButton key={id} id={id} />
      ))}
    </div>
  );
}
