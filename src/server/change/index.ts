// What runs: writes, and the connectors, stops, rules and shapes that govern them.
import type { Feature } from '#server/platform/feature.ts';
import { feature as batches } from './batches/feature.ts';
import { feature as connectors } from './connectors/feature.ts';
import { feature as exceptions } from './exceptions/feature.ts';
import { feature as killSwitch } from './kill-switch/feature.ts';
import { feature as masking } from './masking/feature.ts';
import { feature as policies } from './policies/feature.ts';
import { feature as shapes } from './shapes/feature.ts';
import { feature as tools } from './tools/feature.ts';
import { feature as writes } from './writes/feature.ts';

export const change: Feature[] = [
  connectors,
  masking,
  killSwitch,
  policies,
  exceptions,
  shapes,
  writes,
  batches,
  tools,
];

export { findBatch } from './batches/queries.ts';
export { hidesAddress, shownSettings } from './connectors/addresses.ts';
export {
  connectorReads,
  findConnector,
  findConnectorRow,
  masksOf,
  everyConnector,
  settingsOf,
} from './connectors/registry.ts';
export { putConnector } from './connectors/save.ts';
export { checkedSettings } from './connectors/settings.ts';
export { readException } from './exceptions/queries.ts';
export { countEngagedStops } from './kill-switch/queries.ts';
export { policiesInForce, putPolicy, withdrawPolicy } from './policies/in-force.ts';
export { permissionFor } from './policies/permission.ts';
export { allowedRead } from './policies/reads.ts';
export { findShape } from './shapes/queries.ts';
export { readToolBack } from './tools/read-back.ts';
export { withheldOnCases } from './writes/access.ts';
export { readPage, withRows } from './writes/effects.ts';
export {
  casesWithRunningWrite,
  releasedFrom,
  writesAtGates,
  writesOfCase,
  casesWithPendingWrite,
  writesByState,
} from './writes/lists.ts';
export { recentOperations } from './writes/log.ts';
export { contentsOf, findWrite } from './writes/queries.ts';
export type { WriteRow } from './writes/tables.ts';
export { hasMoved } from './writes/target-identity.ts';
export { shapeForOnce } from './writes/proposal.ts';
export { prepareWrite, readRowsBack, submitWrite } from './writes/write-path.ts';
