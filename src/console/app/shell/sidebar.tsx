import { Link, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { Logo } from '#console/ui/logo.tsx';
import { FirstStepsLink } from './first-steps-link.tsx';
import { useWorkspaces } from './use-workspaces.ts';
import type { WorkspaceEntry } from './workspace-entry.ts';

function WorkspaceLink({ workspace }: { workspace: WorkspaceEntry & { to: string } }): ReactNode {
  const { to, label, icon: Icon, key, count: Count } = workspace;
  const navigate = useNavigate();
  useHotkey(`g ${key}`, () => void navigate({ to }));
  return (
    <Link
      to={to}
      activeOptions={{ includeSearch: false }}
      className="group relative flex h-10 items-center rounded-md font-medium max-md:min-w-7 max-md:shrink-0 max-md:grow max-md:justify-center max-md:gap-1.5 max-md:aria-[current=page]:px-2 md:h-8 md:shrink-0 md:gap-2.5 md:px-2 text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:text-ink"
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <span className="max-md:not-group-aria-[current=page]:sr-only">{label}</span>
      {Count && <Count />}
    </Link>
  );
}

/** A column on the left, and on a phone a strip of icons along the bottom, which names only the current one. */
export function Sidebar(): ReactNode {
  return (
    <nav
      aria-label="Workspaces"
      className="flex shrink-0 overflow-auto bg-canvas p-1.5 max-md:order-last max-md:border-t md:w-48 md:flex-col md:gap-0.5 md:border-r md:p-2 md:pt-0"
    >
      <div className="mb-1.5 flex h-12 shrink-0 items-center px-1.5 max-md:hidden">
        <Logo />
      </div>
      {useWorkspaces().map((workspace) => (
        <WorkspaceLink key={workspace.to} workspace={workspace} />
      ))}
      <div className="flex items-center md:mt-auto md:block md:pt-4">
        <FirstStepsLink />
      </div>
    </nav>
  );
}
