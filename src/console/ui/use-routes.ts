import { useRouter, type AnyRoute, type StaticDataRouteOption } from '@tanstack/react-router';

/** The routes that declare something, such as a tab, each with its path and in the order that they ask for. */
export function useRoutes<Entry extends { order: number }>(
  entryOf: (declared: StaticDataRouteOption) => Entry | undefined,
): (Entry & { to: string })[] {
  return Object.values(useRouter().routesById as unknown as Record<string, AnyRoute>)
    .flatMap(({ fullPath, options }) => {
      const entry = entryOf(options.staticData ?? {});
      return entry ? [{ ...entry, to: String(fullPath) }] : [];
    })
    .sort((a, b) => a.order - b.order);
}
