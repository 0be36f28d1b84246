import type { Connector } from '#connectors/index.ts';
import type { Result } from '#connectors/result.ts';
import type { Sides } from '#core/claims/read-back.ts';
import { toolStepOf } from '#core/writes/steps.ts';
import { findConnector, hasMoved, readRowsBack, readToolBack } from '#server/change/index.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import { SYSTEM, type Reader } from '#server/platform/context.ts';
import type { Observation } from './evidence.ts';
import type { GovernedWrite } from './governed-writes.ts';
import type { CheckNotMade } from './named-checks.ts';
import { expectedRows } from './written-rows.ts';

export const readBackKey = (writeId: string): string => `write:${writeId}`;

/** Asks each address that the approved shape names as the sign of its effect. */
async function readEffects(connector: Connector, { packet }: GovernedWrite): Promise<Result<Sides>> {
  const expected: Record<string, unknown> = {};
  const observed_value: Record<string, unknown> = {};
  for (const step of packet.steps) {
    const path = step.kind === 'http' ? step.landed_path : undefined;
    if (!path)
      return {
        ok: false,
        refusal: { code: 'unsupported', reason: 'Its shape names no address that shows the effect.' },
      };
    const answer = await connector.verify({ check_type: 'endpoint_health', query: { path } });
    if (!answer.ok) return answer;
    const { status } = answer.value as { status: number };
    const exists = status >= 200 && status < 300;
    if (!exists && status !== 404)
      return { ok: false, refusal: { code: 'rejected', reason: `${path} answered ${status}.` } };
    expected[path] = { exists: true };
    observed_value[path] = { exists };
  }
  return { ok: true, value: { expected, observed_value } };
}

/** The question and the expected answer both come from the write log. The agent has no say in either. */
export async function readBack(
  reader: Reader,
  write: GovernedWrite,
  later: readonly GovernedWrite[],
): Promise<Observation | CheckNotMade> {
  const { id, target } = write.mutation;
  const { connector, form } = write.packet.shape;
  const miss = (why: string): CheckNotMade => ({ missed: `${id} could not be read back. ${why}` });
  const registered = await findConnector(reader, connector);
  if (!registered?.capability.operations.some(({ operation }) => operation === 'verify')) {
    return miss(`${connector} has no capability row for verify.`);
  }
  if (
    registered.targetHash !== write.target.target_hash ||
    (await hasMoved(reader.services, write.target, registered.connector))
  )
    return miss(`${connector} now points at another system.`);

  const call = toolStepOf(write.packet);
  const laterCalls = later.flatMap(
    ({ packet }) => (packet.shape.connector === connector && toolStepOf(packet)) || [],
  );
  const sides = await (call
    ? readToolBack(reader, registered, call, laterCalls)
    : form === 'E'
      ? readEffects(registered.connector, write)
      : readRowsBack(registered.connector, await expectedRows(reader.db, id)));
  if (!sides.ok) return miss(sides.refusal.reason);
  return {
    key: readBackKey(id),
    item: {
      source: 'read_back',
      check_type: 'state_readback',
      by: asActor(SYSTEM),
      at: reader.now,
      covers: [id],
      connector,
      target,
      ...sides.value,
    },
  };
}
