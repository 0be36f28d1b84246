import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type { Card, operations } from '#generated/api.ts';
import { takeCarried } from '#console/api/carried-reads.ts';
import { http } from '#console/api/client.ts';

export interface StreamView {
  /** Card kinds, separated by commas. */
  kind?: string;
  /** The seq_no of a linked card, to open on in place of the newest. */
  card?: string;
}

export interface CardPage {
  items: Card[];
  next: string | null;
}

type Range = Omit<NonNullable<operations['listCards']['parameters']['query']>, 'kind'>;

export async function readCards(id: string, { kind }: StreamView, range: Range): Promise<CardPage> {
  const { data } = await http.GET('/cases/{id}/cards', {
    params: { path: { id }, query: { ...range, kind: kind?.split(',') } },
  });
  return data as CardPage;
}

/** The page that a stream opens on. Cards never change, so an old copy is a sound start to catch up from. */
export function firstCards(id: string, { kind, card }: StreamView): UseQueryOptions<CardPage> {
  return queryOptions<CardPage>({
    queryKey: ['first cards', id, kind, card],
    queryFn: () => readCards(id, { kind }, card ? { before: Number(card) + 1 } : {}),
    initialData: () => (kind || card ? undefined : takeCarried<CardPage>(`/cases/${id}/cards`)),
    staleTime: Infinity,
    gcTime: 10_000,
  });
}
