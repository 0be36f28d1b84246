import { useRouter, type AnyRoute } from '@tanstack/react-router';
import type { WorkspaceEntry } from './workspace-entry.ts';

export function useWorkspaces(): (WorkspaceEntry & { to: string })[] {
  return Object.values(useRouter().routesById as unknown as Record<string, AnyRoute>)
    .flatMap(({ fullPath, options }) => {
      const entry = options.staticData?.workspace;
      return entry ? { ...entry, to: String(fullPath).replace(/\/$/, '') } : [];
    })
    .sort((a, b) => a.order - b.order);
}
