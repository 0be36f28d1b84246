import { createRouter, Link } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import { buttonClass } from '#console/ui/button.tsx';
import { Empty, Failed, Loading } from '#console/ui/states.tsx';
import { routeTree } from './route-tree.gen.ts';
import type { WorkspaceEntry } from './shell/workspace-entry.ts';

export const router = createRouter({
  routeTree,
  basepath: new URL(document.baseURI).pathname,
  defaultPreload: 'intent',
  // Plain text both ways. The default reads values as JSON, so a search for 1e3 would come back as 1000.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch(search: Record<string, string | undefined>) {
    const text = String(
      new URLSearchParams(
        Object.entries(search).filter((entry): entry is [string, string] => Boolean(entry[1])),
      ),
    );
    return text && `?${text}`;
  },
  defaultPendingComponent: Loading,
  defaultPendingMinMs: 0,
  defaultErrorComponent: ({ error }) => <Failed error={error as Error} retry={() => location.reload()} />,
  defaultNotFoundComponent: () => (
    <Empty
      icon={SearchX}
      title="There is no such page"
      action={
        <Link to="/" className={buttonClass()}>
          Go to the start
        </Link>
      }
    />
  ),
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
  interface StaticDataRouteOption {
    /** Puts the route in the sidebar and the palette. */
    workspace?: WorkspaceEntry;
  }
}
