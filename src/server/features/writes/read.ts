import { hashJson } from '../../../core/hash.ts';
import { completeFacts } from '../../../core/writes/policy.ts';
import type { NewRead, ReadResult } from '../../../generated/api.ts';
import type { Reader } from '../../platform/context.ts';
import { preparedCommand } from '../../platform/handlers.ts';
import { recordOnCase } from '../cases/cards.ts';
import { findCase, findWorkableCase } from '../cases/queries.ts';
import { findConnector } from '../connectors/registry.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';
import { permissionFor } from '../policies/permission.ts';
import { agentIdOf } from './rehearse.ts';

async function read(reader: Reader, caseId: string, { connector, query }: NewRead): Promise<ReadResult> {
  const { module, case_type } = await findWorkableCase(reader, caseId);
  const agent = agentIdOf(reader) ?? '';
  await refuseIfStopped(reader, { module, agent_id: agent, connector_id: connector });
  const tables = 'table' in query ? [query.table] : [];
  const facts = completeFacts({ connector, operations: ['read'], tables, module, case_type, agent });
  const { effect, reason } = await permissionFor(reader, { facts, caseId });
  // A read has no packet that a person could approve, so anything short of allow refuses it.
  const target = effect === 'allow' ? await findConnector(reader, connector) : undefined;
  if (!target) return { outcome: 'refused', reason };

  const result = await target.connector.read(query);
  return result.ok
    ? { outcome: 'read', value: result.value }
    : { outcome: 'refused', reason: result.refusal.reason };
}

export const readThroughConnector = preparedCommand(
  'readThroughConnector',
  (reader, { params, body }) => read(reader, params.id, body),
  async (change, { params, body }, result) => {
    await recordOnCase(change, await findCase(change.db, params.id), {
      kind: 'read.executed',
      target: { type: 'connector', id: body.connector },
      action: { requested: 'read', actual: result.outcome },
      counts: Array.isArray(result.value) ? { rows: result.value.length } : {},
      hashes: { query: hashJson(body.query), result: hashJson(result) },
    });
    return result;
  },
);
