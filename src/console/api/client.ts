import {
  infiniteQueryOptions,
  keepPreviousData,
  QueryClient,
  type InfiniteData,
  type UseInfiniteQueryOptions,
} from '@tanstack/react-query';
import createClient, { type ClientPathsWithMethod, type MethodResponse } from 'openapi-fetch';
import createQueryHooks from 'openapi-react-query';
import { afterFirstFrame } from '#console/first-frame.ts';
import { ApiError, isTransient } from '#core/service/api-error.ts';
import type { paths } from '#generated/api.ts';

function configuredUrl(name: 'api' | 'hub'): string {
  const address = document.querySelector<HTMLMetaElement>(`meta[name="countersign-${name}"]`)?.content ?? '';
  return new URL(address, document.baseURI).href.replace(/\/$/, '');
}

export const API_URL = configuredUrl('api');
export const HUB_URL = configuredUrl('hub');

/** Whether trying again could help: the network failed, or the server did. */
export function isWorthRetrying(error: unknown): boolean {
  return !(error instanceof ApiError) || isTransient(error.status);
}

/** How long the server asks to be left alone, if it had no room for a request and did nothing. */
export function busyForMs(error: unknown): number | undefined {
  return error instanceof ApiError && error.code === 'busy' ? Number(error.retryAfter) * 1000 : undefined;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // Events say when a read is out of date. This only bounds what a page not joined to a group may miss.
      staleTime: 5000,
      refetchOnWindowFocus: false,
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && isWorthRetrying(error),
    },
    mutations: { networkMode: 'always' },
  },
});

/** Typed calls. Every refusal is thrown as an ApiError. */
export const http = createClient<paths>({ baseUrl: API_URL, credentials: 'include' });

http.use({
  onRequest: afterFirstFrame,
  async onResponse({ response, schemaPath }) {
    if (response.ok) return undefined;
    const error = new ApiError(
      response.status,
      await response.json().catch(() => undefined),
      response.headers.get('Retry-After'),
    );
    if (response.status === 401 && schemaPath !== '/me' && schemaPath !== '/sign-in') {
      // The session gate watches /me, and asks for a new sign-in over whatever is on the page.
      void queryClient.invalidateQueries({ queryKey: ['get', '/me'] });
      error.message = 'Your sign-in had ended, so nothing was done. Once you are signed in, try again.';
    }
    if (error.code === 'store_unavailable')
      void queryClient.invalidateQueries({ queryKey: ['get', '/readiness'] }, { cancelRefetch: false });
    throw error;
  },
});

/** Reads, keyed by method, path and parameters. */
export const api = createQueryHooks(http);

type ReadPath = ClientPathsWithMethod<typeof http, 'get'>;
export type PageOf<Path extends ReadPath> = MethodResponse<typeof http, 'get', Path>;
type ListPath = { [Path in ReadPath]: PageOf<Path> extends { next: string | null } ? Path : never }[ReadPath];
type ListParameters<Path extends ListPath> = Partial<
  Pick<paths[Path]['get']['parameters'], 'query' | 'path'>
>;

/** The options for `useInfiniteQuery` over any `{items, next}` list. Old rows stay while a new filter loads. */
export function pagedList<Path extends ListPath>(
  path: Path,
  params: ListParameters<Path> = {},
): UseInfiniteQueryOptions<
  PageOf<Path>,
  Error,
  InfiniteData<PageOf<Path>>,
  readonly unknown[],
  string | undefined
> {
  return infiniteQueryOptions({
    queryKey: ['get', path, { params }, 'paged'] as readonly unknown[],
    async queryFn({ pageParam: cursor, signal }) {
      const init = { signal, params: { ...params, query: { ...params.query, cursor } } };
      return (await http.GET(path as '/cases', init as never)).data as PageOf<Path>;
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page as { next: string | null }).next ?? undefined,
    placeholderData: keepPreviousData,
  });
}
