import { keyedGates } from './approval/index.ts';
import {
  connectorReads,
  everyConnector,
  findBatch,
  withheldOnCases,
  writesAtGates,
  writesOfCase,
} from './change/index.ts';
import { claimsOfCase, latestClaimRow, waitingUploads } from './outcome/index.ts';
import { registerTerms } from './people/index.ts';
import type { Lookups } from './platform/context.ts';
import { everyModule, handoversOfCase, latestPapers, selectCase } from './work/index.ts';

/** The few questions that an area asks of a later one. Each is declared beside the code that asks it. */
export const LOOKUPS: Lookups = {
  registerTerms,
  caseAgents: async (db, id) => (await selectCase(db, { id }))[0],
  modules: everyModule,
  connectorIds: async (db) => (await everyConnector(db)).map(({ id }) => id),
  connectorReads,
  withheldOnCases,
  releaserOf: async (db, id) => (await findBatch(db, id)).decided_by,
  keyedGates,
  writesAtGates,
  latestClaim: latestClaimRow,
  waitingUploads,
  recordsOfCase: {
    paper: ({ db }, caseId) => latestPapers(db, caseId),
    handover: async (reader, caseId) =>
      (await handoversOfCase(reader, caseId)).filter((each) => each.case.id === caseId),
    write: ({ db }, caseId) => writesOfCase(db, caseId),
    claim: ({ db }, caseId) => claimsOfCase(db, caseId),
  },
};
