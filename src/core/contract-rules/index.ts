import type { Violation } from '#generated/api.ts';
import { check as agentProfile } from './agent-profile.ts';
import { check as branchSet } from './branch-set.ts';
import { check as brief } from './brief.ts';
import { check as completionClaim } from './completion-claim.ts';
import { check as configurationChange } from './configuration-change.ts';
import { check as configurationInput } from './configuration-input.ts';
import { check as configurationSummary } from './configuration-summary.ts';
import { check as connectorCapability } from './connector-capability.ts';
import { check as crossRepoShape } from './cross-repo-shape.ts';
import { check as evalSet } from './eval-set.ts';
import { check as executionObligations } from './execution-obligations.ts';
import { check as experienceEntry } from './experience-entry.ts';
import { check as handoverPacket } from './handover-packet.ts';
import { check as ledgerRecord } from './ledger-record.ts';
import { check as messageEnvelope } from './message-envelope.ts';
import { check as moduleManifest } from './module-manifest.ts';
import { check as normalisedArrival } from './normalised-arrival.ts';
import { check as policy } from './policy.ts';
import { check as product } from './product.ts';
import { check as routePacket } from './route-packet.ts';
import { check as runtimeState } from './runtime-state.ts';
import { check as skillManifest } from './skill-manifest.ts';
import { check as solutionPacket } from './solution-packet.ts';
import { check as stageContract } from './stage-contract.ts';
import { check as writePacket } from './write-packet.ts';
import { check as writeShape } from './write-shape.ts';

/** What a schema cannot say, by the contract's name. Each takes a document that has passed that schema. */
export const CONTRACT_RULES: Partial<Record<string, (document: never) => Violation[]>> = {
  'agent-profile': agentProfile,
  'branch-set': branchSet,
  brief,
  'completion-claim': completionClaim,
  'configuration-change': configurationChange,
  'configuration-input': configurationInput,
  'configuration-summary': configurationSummary,
  'connector-capability': connectorCapability,
  'cross-repo-shape': crossRepoShape,
  'eval-set': evalSet,
  'execution-obligations': executionObligations,
  'experience-entry': experienceEntry,
  'handover-packet': handoverPacket,
  'ledger-record': ledgerRecord,
  'message-envelope': messageEnvelope,
  'module-manifest': moduleManifest,
  'normalised-arrival': normalisedArrival,
  policy,
  product,
  'route-packet': routePacket,
  'runtime-state': runtimeState,
  'skill-manifest': skillManifest,
  'solution-packet': solutionPacket,
  'stage-contract': stageContract,
  'write-packet': writePacket,
  'write-shape': writeShape,
};
