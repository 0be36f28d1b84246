import type { HandoverPacket, HandoverPacketCompletion, Violation } from '#generated/api.ts';
import { compareTimes } from '../time/compare-times.ts';
import { Declared, duplicates, fieldOf, unless } from './shared/rule-checks.ts';

export function check(packet: HandoverPacket): Violation[] {
  const { request, response, completion } = packet;
  const asked = new Declared('item', ...fieldOf(request.done_means, 'id', '/request/done_means'));
  return [
    ...asked.duplicates,
    ...unless(
      request.from_module !== request.to_module,
      'same_module',
      '/request/to_module',
      'is the module that asks',
    ),
    ...unless(
      response?.decision !== 'accepted' || compareTimes(response.at, request.expires_at) <= 0,
      'accepted_after_expiry',
      '/response/at',
      'is after the request expired',
    ),
    ...(completion ? checkCompletion(packet, completion, asked) : []),
  ];
}

function checkCompletion(
  { request, response }: HandoverPacket,
  completion: HandoverPacketCompletion,
  asked: Declared,
): Violation[] {
  const answered = completion.done_means.map(({ id }) => id);
  const answerAt = (index: number): string => `/completion/done_means/${index}/id`;
  return [
    ...unless(
      response?.decision === 'accepted',
      'completion_without_acceptance',
      '/completion',
      'needs a response that accepted the request',
    ),
    ...duplicates(answered, answerAt),
    ...answered.flatMap((id, index) => asked.resolve(id, answerAt(index))),
    ...request.done_means.flatMap(({ id }, index) =>
      unless(
        answered.includes(id),
        'done_means_unchecked',
        `/request/done_means/${index}`,
        'has no answer in the completion',
      ),
    ),
    ...unless(
      completion.result !== 'done' || completion.done_means.every(({ met }) => met),
      'done_means_unmet',
      '/completion/result',
      'is done, but not all that the requester needs is met',
    ),
  ];
}
