import { latestClaimRow } from '#server/outcome/index.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { notFound } from '#server/platform/problem.ts';
import { PREMIUM_REQUEST } from './stories/premium-fix.story.ts';

/** The console's guide follows the premium fix, and reads here how far the viewer has taken it. */
const getGuide = query('getMockGuide', async ({ db }) => {
  const found = await db
    .selectFrom('requests')
    .innerJoin('gates', 'gates.case_id', 'requests.case_id')
    .leftJoin('acceptances', 'request_id', 'requests.id')
    .select([
      'requests.id as request_id',
      'requests.case_id',
      'gates.id as gate_id',
      'gates.state',
      'acceptances.state as acceptance',
    ])
    .where('requests.title', '=', PREMIUM_REQUEST.title)
    .orderBy('requests.opened_seq')
    .orderBy('gates.opened_seq', 'desc')
    .executeTakeFirst();
  const { state, acceptance, ...ids } = found ?? notFound('story', 'for the guide');
  const accepted = acceptance === 'accepted';
  const claim = await latestClaimRow(db, ids.case_id);
  return {
    ...ids,
    approved: state === 'approved',
    refused: state === 'rejected' || state === 'expired',
    verified: claim?.state === 'verified',
    asked: accepted || acceptance === 'waiting',
    accepted,
  };
});

export const guide: Feature = { handlers: [getGuide] };
