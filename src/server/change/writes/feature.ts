import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { badField } from '#server/platform/problem.ts';
import { decisionAmong, type InboxDecider } from '#server/work/index.ts';
import { listWriteRows } from './effects.ts';
import { executor } from './executor.ts';
import { listWrites } from './list-writes.ts';
import { proposeWrite } from './propose.ts';
import { getWrite, writeAccess } from './queries.ts';
import {
  followGate,
  keepConnectorInUse,
  keepOpenWhileInDoubt,
  takeBackFromStopped,
  withdrawFromEndedCase,
  withdrawFromRetiredAgent,
  withdrawFromRevokedShape,
} from './reactions.ts';
import { readThroughConnector } from './read.ts';
import { checkWrite, resolveWrite } from './resolve.ts';
import { revertWrite } from './revert.ts';
import { indexChangedRows } from './row-history.ts';
import { migrations } from './tables.ts';
import { tellApprovers, tellOfRevert } from './tell-people.ts';

const resolve = command('resolveWrite', (change, { params, body }) => resolveWrite(change, params.id, body));

const resolveFromInbox: InboxDecider = (change, id, { decision: given, reason, ...shown }) => {
  const decision = decisionAmong(['landed', 'not_landed', 'retry'], given, 'a write');
  return resolveWrite(change, id, {
    ...shown,
    decision,
    reason: reason ?? badField('/reason', 'reason_required', 'is required'),
  });
};

export const feature: Feature = {
  migrations,
  agentAccess: { '/writes/{id}': writeAccess },
  handlers: [
    listWrites,
    getWrite,
    listWriteRows,
    proposeWrite,
    revertWrite,
    checkWrite,
    resolve,
    readThroughConnector,
  ],
  inboxDeciders: { write: resolveFromInbox },
  vetoes: [keepOpenWhileInDoubt, keepConnectorInUse],
  reactions: [
    followGate,
    takeBackFromStopped,
    withdrawFromEndedCase,
    withdrawFromRevokedShape,
    withdrawFromRetiredAgent,
    tellApprovers,
    tellOfRevert,
  ],
  jobs: [indexChangedRows, executor],
};
