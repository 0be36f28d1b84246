import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { http } from '#console/api/client.ts';
import { download } from '#console/ui/download.ts';

export async function fetchVerifierKey(): Promise<string> {
  return (await http.GET('/control/ledger/verifier-key', { parseAs: 'text' })).data ?? '';
}

export async function fetchNote(): Promise<string> {
  return (await http.GET('/control/ledger/note', { parseAs: 'text' })).data ?? '';
}

export async function fetchProof(
  path: '/cases/{id}/proof' | '/client/requests/{id}/proof',
  id: string,
): Promise<string> {
  return (await http.GET(path, { params: { path: { id } }, parseAs: 'text' })).data ?? '';
}

/** Not a link, which would save the server's refusal as if it were the file. */
export function useDownload(
  name: string,
  fetchText: () => Promise<string>,
): UseMutationResult<void, Error, void> {
  return useMutation({ mutationFn: async () => download(name, await fetchText()) });
}
