import { CONTRACT_SCHEMAS } from '#contracts/schemas.ts';
import { KINDS } from '#core/studio/kinds.ts';
import { ANY_AGENT } from '#server/platform/auth/access.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { adoptWhatIsInForce } from './adoption.ts';
import { decideDraft, decideFromInbox } from './approval.ts';
import { createArtefact, discardDraft, saveDraft } from './drafts.ts';
import { findingsOf } from './findings.ts';
import { fetchProfile } from './profiles.ts';
import { publishDraft, rollBack, withdraw } from './publishing.ts';
import { getArtefact, listArtefacts, listVersions } from './queries.ts';
import { cancelRun } from './runs/end-run.ts';
import { describeModel } from './runs/model.ts';
import { getRun, listRunning } from './runs/queries.ts';
import { evaluateDraft, tryArtefact } from './runs/start-run.ts';
import { runWorkers } from './runs/worker.ts';
import { migrations } from './tables.ts';

/** The policy contract borrows a definition from write-shape. */
const EDITED_CONTRACTS = [...Object.values(KINDS).map(({ contract }) => contract), 'write-shape'];

const getSetup = query('getStudioSetup', ({ services }) => ({
  model: describeModel(services),
  schemas: Object.fromEntries(
    EDITED_CONTRACTS.map((name) => [`${name}.schema.json`, CONTRACT_SCHEMAS.get(name) ?? {}]),
  ),
}));

const check = query('checkArtefact', (reader, { body }) => findingsOf(reader, body));

const approve = command('approveDraft', (change, { params, body }) => decideDraft(change, params.id, body));

export const feature: Feature = {
  migrations,
  agentAccess: { '/profiles/{id}': ANY_AGENT },
  handlers: [
    getSetup,
    check,
    listArtefacts,
    getArtefact,
    listVersions,
    createArtefact,
    saveDraft,
    discardDraft,
    tryArtefact,
    evaluateDraft,
    getRun,
    listRunning,
    cancelRun,
    approve,
    publishDraft,
    rollBack,
    withdraw,
    fetchProfile,
  ],
  inboxDeciders: { version: decideFromInbox },
  jobs: [adoptWhatIsInForce, ...runWorkers],
};
