import type { Query, ToolQuery } from '#connectors/index.ts';
import { conditionsHash } from '#core/claims/named-check.ts';
import { hashJson } from '#core/json/hash.ts';
import { LIMITS } from '#core/service/limits.ts';
import { fittingRows } from '#core/writes/stored-effect.ts';
import type { NewRead, ReadResult, WritePacketRow } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { preparedCommand } from '#server/platform/handlers.ts';
import { skippedBy } from '#server/platform/paging.ts';
import { badField } from '#server/platform/problem.ts';
import { findCase, findWorkableCase, recordOnCase } from '#server/work/index.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';
import { allowedRead } from '../policies/reads.ts';
import { agentIdOf } from './judge.ts';

/** Plain SQL always comes in pages. A structured read does when it asks to. */
function queryOf({ sql, query, cursor, limit }: NewRead): Exclude<Query, ToolQuery> {
  // One row more than was asked for shows that another page follows.
  const page = { skip: skippedBy({ cursor }), limit: (limit ?? LIMITS.pageItems) + 1 };
  if (!query)
    return { sql: sql ?? badField('/sql', 'required', 'is required, unless a query is given'), page };
  if (sql !== undefined) badField('/sql', 'query_or_sql', 'cannot be given together with a query');
  return 'table' in query && (cursor ?? limit) !== undefined ? { ...query, page } : query;
}

async function read(reader: Reader, caseId: string, wanted: NewRead): Promise<ReadResult> {
  const { module, case_type } = await findWorkableCase(reader, caseId);
  const connector = wanted.connector;
  const agent = agentIdOf(reader) ?? '';
  const query = queryOf(wanted);
  await refuseIfStopped(reader, { module, agent_id: agent, connector_id: connector });
  const allowed = await allowedRead(
    reader,
    { connector, operations: ['read'], module, case_type, agent },
    query,
    caseId,
  );
  const result = allowed.ok ? await allowed.value.read(query) : allowed;
  if (!result.ok) return { outcome: 'refused', reason: result.refusal.reason };
  if ('path' in query || !query.page) return { outcome: 'read', value: result.value };

  const rows = result.value as WritePacketRow[];
  const value = fittingRows(rows.slice(0, query.page.limit - 1), LIMITS.agentReplyBytes);
  return {
    outcome: 'read',
    value,
    next: value.length < rows.length ? String(query.page.skip + value.length) : null,
  };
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
      hashes: {
        query: hashJson(body.query ?? { sql: body.sql }),
        result: hashJson(result),
        ...(body.query &&
          'table' in body.query &&
          body.cursor === undefined &&
          body.limit === undefined && { conditions: conditionsHash(body.connector, body.query) }),
      },
    });
    return result;
  },
);
