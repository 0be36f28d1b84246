import { decidePermission, type PermissionRequest } from '#core/writes/permission.ts';
import type { Permission } from '#generated/api.ts';
import { mayReach } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';
import { inheritsReads } from '#server/work/index.ts';
import { findConnector, type RegisteredConnector } from '../connectors/registry.ts';
import { exceptionsInForce } from '../exceptions/in-force.ts';
import { stopCovering } from '../kill-switch/stops.ts';
import { policiesInForce } from './in-force.ts';

interface Asked extends Pick<
  PermissionRequest,
  'facts' | 'needs' | 'isPartial' | 'grant' | 'packetHash' | 'outOfScope'
> {
  caseId?: string;
  /** The connector, if the caller has it at hand. */
  target?: RegisteredConnector;
}

/** Runs the permission pipeline on what is in force now. Asked inside a Change, the answer holds until it commits. */
export async function permissionFor(
  reader: Reader,
  { caseId, target, outOfScope, ...asked }: Asked,
): Promise<Permission> {
  const { connector, agent, module } = asked.facts;
  // Plain SQL names no operation until it is read, and an inherited right to read must not let it get that far.
  const operations = asked.facts.operations.length > 0 ? asked.facts.operations : (['update'] as const);
  const work = { module, connector_id: connector, agent_id: agent, case_id: caseId };
  // A person has no agent id, and the register does not list people.
  const isInReach =
    agent === '' ||
    (await mayReach(reader.db, agent, connector)) ||
    (caseId !== undefined &&
      (await inheritsReads(reader, { caseId, agentId: agent, connector, operations })));
  const exceptions = await exceptionsInForce(reader, work);
  const { rule, ...permission } = decidePermission({
    ...asked,
    stop: (await stopCovering(reader, work))?.reason,
    capability: (target ?? (await findConnector(reader, connector)))?.capability,
    policies: await policiesInForce(reader.db),
    waivers: exceptions.map((exception) => exception.rule),
    outOfScope: isInReach ? outOfScope : `The register does not let ${agent} reach ${connector}.`,
  });
  const waiver =
    rule?.waived && exceptions.find((exception) => exception.rule === `${rule.policy}/${rule.id}`);
  return { ...permission, ...(rule && { rule: waiver ? { ...rule, exception_id: waiver.id } : rule }) };
}
