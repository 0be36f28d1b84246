import { Link } from '@tanstack/react-router';
import { useCallback, type ReactNode } from 'react';
import { useRoutes } from './use-routes.ts';

declare module '@tanstack/react-router' {
  interface StaticDataRouteOption {
    /** Makes the route a tab of the workspace named. */
    tab?: { of: string; label: string; order: number };
  }
}

/** The tabs of a workspace, as its routes declare them. */
export function RouteTabs({ of }: { of: string }): ReactNode {
  const tabs = useRoutes(({ tab }) => (tab?.of === of ? tab : undefined));
  // On a phone the tabs scroll, and the current one may lie beyond the edge.
  const showCurrent = useCallback((nav: HTMLElement | null) => {
    const current = nav?.querySelector<HTMLElement>('[aria-current=page]');
    if (nav && current)
      nav.scrollLeft = current.offsetLeft - nav.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;
  }, []);
  if (tabs.length < 2) return null;
  return (
    <nav
      ref={showCurrent}
      aria-label={`${of} sections`}
      className="-mx-2 -mt-1 -mb-px flex overflow-x-auto max-lg:pr-6 max-lg:mask-r-from-[calc(100%-2.5rem)]"
    >
      {tabs.map(({ to, label }) => (
        <Link
          key={to}
          to={to}
          activeOptions={{ exact: to.endsWith('/'), includeSearch: false }}
          className="mx-2 border-b-2 border-transparent pt-1 pb-2 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
