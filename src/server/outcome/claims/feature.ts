import type { SelectQueryBuilder } from 'kysely';
import { casesWithRunningWrite } from '#server/change/index.ts';
import type { Services, Veto } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { preparedCommand } from '#server/platform/handlers.ts';
import type { Job } from '#server/platform/jobs.ts';
import type { Tables } from '#server/platform/store/tables.ts';
import { requireOnCase } from '#server/work/index.ts';
import { checkClaim } from './decide-claim.ts';
import { postEvidence, setEvidenceAside } from './evidence.ts';
import { followWrites, WRITE_RECORDS } from './governed-writes.ts';
import {
  exportClaim,
  findClaim,
  findGoverningClaim,
  getCaseVerdict,
  getClaim,
  listClaims,
  readClaim,
} from './queries.ts';
import { submitClaim } from './submit-claim.ts';
import { migrations } from './tables.ts';
import { requireVerdictAllows } from './verdicts.ts';

const CLAIMS_AT_ONCE = 100;

function selectWaiting({ store: { db } }: Services): SelectQueryBuilder<Tables, 'claims', object> {
  // A write that is running settles soon, and a verdict before that would only flicker.
  const busyCases = casesWithRunningWrite(db);
  return db.selectFrom('claims').where('state', '=', 'checking').where('case_id', 'not in', busyCases);
}

/** Each claim has a lane, so that one slow target delays no other's read-back. */
const checkWaitingClaims: Job = {
  name: 'check claims',
  everySeconds: 5,
  wakeOn: ['claim.submitted', 'claim.decided', 'evidence.recorded', ...WRITE_RECORDS],
  async lanes(services) {
    const waiting = await selectWaiting(services)
      .select('id')
      .orderBy('seq_no')
      .limit(CLAIMS_AT_ONCE)
      .execute();
    return waiting.map(({ id }) => id);
  },
  async run(services, id) {
    const claim = await selectWaiting(services).selectAll().where('id', '=', id).executeTakeFirst();
    if (claim) await checkClaim(services, claim);
  },
};

const checkAgain = preparedCommand(
  'checkClaim',
  async ({ db, services }, { params }) => checkClaim(services, await findGoverningClaim(db, params.id)),
  (change, { params }) => readClaim(change, params.id),
);

const governClosing: Veto = {
  to: ['case.closed'],
  check: ({ db }, { target }) => requireVerdictAllows(db, target.id, 'close'),
};

export const feature: Feature = {
  migrations,
  agentAccess: {
    '/claims/{id}': async (reader, id) => requireOnCase(reader, (await findClaim(reader.db, id)).case_id),
  },
  handlers: [
    submitClaim,
    listClaims,
    getClaim,
    getCaseVerdict,
    exportClaim,
    checkAgain,
    postEvidence,
    setEvidenceAside,
  ],
  vetoes: [governClosing],
  reactions: [followWrites],
  jobs: [checkWaitingClaims],
};
