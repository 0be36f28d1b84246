import type { Violation } from '#generated/api.ts';
import { check as connectorCapability } from './connector-capability.ts';
import { check as evalSet } from './eval-set.ts';
import { check as executionObligations } from './execution-obligations.ts';
import { check as handoverPacket } from './handover-packet.ts';
import { check as moduleManifest } from './module-manifest.ts';
import { check as stageContract } from './stage-contract.ts';
import { check as writeShape } from './write-shape.ts';
import * as configuration from './configuration.ts';
import * as development from './development.ts';
import * as support from './support.ts';
import * as studio from './studio.ts';
import * as records from './records.ts';

/** What a schema cannot say, by the contract's name. Each takes a document that has passed that schema. */
export const CONTRACT_RULES: Partial<Record<string, (document: never) => Violation[]>> = {
  'agent-profile': studio.checkAgentProfile,
  'branch-set': development.checkBranchSet,
  brief: development.checkBrief,
  'completion-claim': records.checkCompletionClaim,
  'configuration-change': configuration.checkConfigurationChange,
  'configuration-input': configuration.checkConfigurationInput,
  'configuration-summary': configuration.checkConfigurationSummary,
  'connector-capability': connectorCapability,
  'cross-repo-shape': development.checkCrossRepoShape,
  'eval-set': evalSet,
  'execution-obligations': executionObligations,
  'experience-entry': support.checkExperienceEntry,
  'handover-packet': handoverPacket,
  'ledger-record': records.checkLedgerRecord,
  'message-envelope': records.checkMessageEnvelope,
  'module-manifest': moduleManifest,
  'normalised-arrival': support.checkNormalisedArrival,
  policy: studio.checkPolicy,
  product: configuration.checkProduct,
  'route-packet': support.checkRoutePacket,
  'runtime-state': records.checkRuntimeState,
  'skill-manifest': studio.checkSkillManifest,
  'solution-packet': support.checkSolutionPacket,
  'stage-contract': stageContract,
  'write-packet': records.checkWritePacket,
  'write-shape': writeShape,
};
