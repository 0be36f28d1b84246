import { useState, type ReactNode } from 'react';
import { Kbd } from '#console/ui/badge.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Checkbox } from '#console/ui/fields.tsx';
import { singleKeys } from '#console/ui/hotkeys.ts';
import { Section } from '#console/ui/page.tsx';
import { useWorkspaces } from './use-workspaces.ts';

type Shortcut = [does: string, ...keys: string[]];

const WORKING: Shortcut[] = [
  ['Search', 'Ctrl/⌘', 'K'],
  ['Filter a list', '/'],
  ['Next, previous', 'j', 'k'],
  ['Open', 'Enter'],
  ['Read on in an item', 'PgDn', 'PgUp'],
  ['Approve', 'a', 'Enter'],
  ['Reject', 'r'],
  ['New case, or a note', 'n'],
  ['Send', 'Ctrl/⌘', 'Enter'],
];

function ShortcutList({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): ReactNode {
  return (
    <Section minor level={3} title={title}>
      <dl className="space-y-1.5">
        {shortcuts.map(([does, ...keys]) => (
          <div key={does} className="flex justify-between gap-3">
            <dt>{does}</dt>
            <dd className="flex gap-1">
              {keys.map((key, index) => (
                <Kbd key={index}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Shortcuts({ onClose }: { onClose: () => void }): ReactNode {
  const workspaces = useWorkspaces();
  const [areOn, setOn] = useState(singleKeys.areOn);
  function turn(on: boolean): void {
    singleKeys.turn(on);
    setOn(on);
  }
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="mb-4 grid gap-x-10 gap-y-4 border-b pb-4 sm:grid-cols-[3fr_2fr]">
        <ShortcutList title="Work" shortcuts={WORKING} />
        <ShortcutList title="Go to" shortcuts={workspaces.map(({ label, key }) => [label, 'g', key])} />
      </div>
      <Checkbox label="Use single-key shortcuts" value={areOn} onChange={turn} />
    </Dialog>
  );
}
