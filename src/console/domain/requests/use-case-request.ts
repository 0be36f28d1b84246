import type { UseQueryResult } from '@tanstack/react-query';
import type { CaseRequest } from '#generated/api.ts';
import { api } from '#console/api/client.ts';

/** What the customer sees of a case. Its `request` is null if the case did not come from one. */
export function useCaseRequest(caseId: string, enabled = true): UseQueryResult<CaseRequest> {
  return api.useQuery('get', '/cases/{id}/request', { params: { path: { id: caseId } } }, { enabled });
}
