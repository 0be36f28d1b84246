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
      className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:text-ink"
    >
      <Icon aria-hidden className="size-4" />
      {label}
      {Count && <Count />}
    </Link>
  );
}

/** A column on the left, and on a phone a strip along the bottom. */
export function Sidebar(): ReactNode {
  return (
    <nav
      aria-label="Workspaces"
      className="flex shrink-0 gap-0.5 overflow-auto bg-canvas p-2 max-md:order-last max-md:border-t md:w-48 md:flex-col md:border-r md:pt-0"
    >
      <div className="mb-1.5 flex h-12 shrink-0 items-center px-1.5 max-md:hidden">
        <Logo />
      </div>
      {useWorkspaces().map((workspace) => (
        <WorkspaceLink key={workspace.to} workspace={workspace} />
      ))}
      <div className="mt-auto flex gap-2 md:flex-col md:pt-4">
        <FirstStepsLink />
      </div>
    </nav>
  );
}
