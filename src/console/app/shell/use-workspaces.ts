import { useRoutes } from '#console/ui/use-routes.ts';
import type { WorkspaceEntry } from './workspace-entry.ts';

export function useWorkspaces(): (WorkspaceEntry & { to: string })[] {
  return useRoutes(({ workspace }) => workspace).map((each) => ({ ...each, to: each.to.replace(/\/$/, '') }));
}
