import { ACTIVE_STATES } from '#core/cases/case-rules.ts';
import { everyGate } from '#server/approval/index.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { countSome } from '#server/platform/paging.ts';
import { everyCase } from '#server/work/index.ts';

const getCounts = query('getCounts', async ({ db }) => ({
  active_cases: await countSome(
    db,
    db.selectFrom(everyCase(db).as('cases')).select('state').where('state', 'in', ACTIVE_STATES),
  ),
  open_gates: await countSome(
    db,
    db.selectFrom(everyGate(db).as('gates')).select('state').where('state', '=', 'open'),
  ),
}));

export const feature: Feature = { handlers: [getCounts] };
