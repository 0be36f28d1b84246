import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { sha256Hex } from '#core/json/hash.ts';
import type { Paper } from '#generated/api.ts';
import { http, queryClient } from '#console/api/client.ts';
import { newIdempotencyKey } from '#console/api/use-command.ts';

export interface OpenedPaper {
  paper: Paper;
  bytes: Uint8Array<ArrayBuffer>;
  /** Empty for an image or a file. */
  text: string;
  /** Of `bytes`, worked out here. */
  hash: string;
}

async function open(id: string, version: number): Promise<OpenedPaper> {
  const path = { id };
  const headers = { 'Idempotency-Key': newIdempotencyKey() };
  const issued = await http.POST('/papers/{id}/token', { params: { path }, headers, body: { version } });
  const { token, paper } = issued.data as { token: string; paper: Paper };
  const content = await http.GET('/papers/{id}/content', {
    params: { path, query: { token } },
    parseAs: 'arrayBuffer',
  });
  void queryClient.invalidateQueries({ queryKey: ['get', '/papers/{id}/openings'] });
  const bytes = new Uint8Array(content.data as ArrayBuffer);
  const isText = paper.format !== 'image' && paper.format !== 'file';
  return { paper, bytes, text: isText ? new TextDecoder().decode(bytes) : '', hash: sha256Hex(bytes) };
}

/** Opens a version once for as long as it is on show. Coming back to it is another opening, and is recorded. */
export function useOpenedPaper(id: string, version: number): UseQueryResult<OpenedPaper> {
  return useQuery({
    queryKey: ['opened paper', id, version],
    queryFn: () => open(id, version),
    staleTime: Infinity,
    gcTime: 0,
  });
}
