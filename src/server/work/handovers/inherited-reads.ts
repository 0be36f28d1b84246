import type { HandoverPacketRequest } from '#generated/api.ts';
import { mayReach } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';
import { findCase } from '../cases/queries.ts';
import type { CaseRow } from '../cases/tables.ts';
import { handoversOfCase } from './queries.ts';

type Grant = HandoverPacketRequest['inherits']['grants'][number];

/** All that a case's agent may do through connectors, narrowed to the operations that only read. */
export async function readsOfCase(reader: Reader, { agent_id }: CaseRow): Promise<Grant[]> {
  if (agent_id === null) return [];
  const grants: Grant[] = [];
  for (const [connector, operations] of await reader.services.lookups.connectorReads(reader)) {
    if (!(await mayReach(reader.db, agent_id, connector))) continue;
    for (const operation of operations) grants.push({ connector, operation, effect: 'read' });
  }
  return grants;
}

/** A loan to the sub-case's own agent. It ends with the handover, or as soon as the lender loses the right. */
export async function inheritsReads(
  reader: Reader,
  wanted: { caseId: string; agentId: string; connector: string; operations: readonly string[] },
): Promise<boolean> {
  const { caseId, agentId, connector, operations } = wanted;
  const handovers = await handoversOfCase(reader, caseId);
  const handover = handovers.find(({ sub_case, state }) => sub_case?.id === caseId && state === 'accepted');
  if (!handover || (await findCase(reader.db, caseId)).agent_id !== agentId) return false;

  const stillHeld = await readsOfCase(reader, await findCase(reader.db, handover.case.id));
  return [handover.packet.request.inherits.grants, stillHeld].every(
    (grants) =>
      operations.length > 0 &&
      operations.every((operation) =>
        grants.some((grant) => grant.connector === connector && grant.operation === operation),
      ),
  );
}
