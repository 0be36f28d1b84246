import type { NewRequest } from '#generated/api.ts';
import { newIdempotencyKey } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';

export const REQUEST_DRAFT = 'request';

type RequestDraft = Required<Omit<NewRequest, 'attachment_ids'>>;

export function useRequestDraft(): ReturnType<typeof useDraft<RequestDraft>> {
  return useDraft<RequestDraft>(REQUEST_DRAFT, {
    module: 'support',
    title: '',
    description: '',
    urgent: false,
    // Kept with the draft, so that sending it again after a reload makes no second request.
    origin_key: newIdempotencyKey(),
  });
}
