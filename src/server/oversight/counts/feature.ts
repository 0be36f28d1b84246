import { ACTIVE_STATES } from '#core/cases/case-rules.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { countSome } from '#server/platform/paging.ts';

const getCounts = query('getCounts', async ({ db }) => ({
  active_cases: await countSome(
    db,
    db.selectFrom('cases').select('state').where('state', 'in', ACTIVE_STATES),
  ),
  open_gates: await countSome(db, db.selectFrom('gates').select('state').where('state', '=', 'open')),
}));

export const feature: Feature = { handlers: [getCounts] };
