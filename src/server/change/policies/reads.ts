import type { Connector, Query, Result } from '#connectors/index.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type { Reader } from '#server/platform/context.ts';
import { findConnector } from '../connectors/registry.ts';
import { permissionFor } from './permission.ts';

const refused = (reason: string): Result<never> => ({ ok: false, refusal: { code: 'not_granted', reason } });

/**
 * The connector, if this read is allowed on every table and column that it could show or test. A read has no
 * packet that a person could approve, so anything short of `allow` refuses it.
 */
export async function allowedRead(
  reader: Reader,
  known: Parameters<typeof completeFacts>[0],
  query: Query,
  caseId?: string,
): Promise<Result<Connector>> {
  const target = await findConnector(reader, known.connector, caseId);
  // The connector itself holds a read to its tables, since only it knows which are partitions of which.
  const asked = { caseId, target, needs: { operations: known.operations, tables: [] } };
  const first = await permissionFor(reader, { ...asked, facts: completeFacts(known), isPartial: true });
  const connector = target?.connector;
  if (first.effect === 'deny' || !connector) return refused(first.reason);

  const uses = await connector.inspect?.(query);
  if (uses && !uses.ok) return uses;
  const { tables = [], columns = [] } = uses?.value ?? {};
  const facts = completeFacts({ tables, columns, ...known });
  const { effect, reason } = await permissionFor(reader, { ...asked, facts });
  return effect === 'allow' ? { ok: true, value: connector } : refused(reason);
}
