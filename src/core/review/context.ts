import type { WriteHistory, WritePacket } from '#generated/api.ts';
import { isRequest } from '../writes/steps.ts';
import type { ReviewContext } from './finding.ts';

export function contextOf(
  { proposed_at, steps }: Pick<WritePacket, 'proposed_at' | 'steps'>,
  history?: WriteHistory,
): ReviewContext {
  return { ...history, at: proposed_at, requests: steps.filter(isRequest).length };
}
