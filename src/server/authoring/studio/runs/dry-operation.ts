import type { Query } from '#connectors/connector.ts';
import type { Refusal, Result } from '#connectors/result.ts';
import { isObject } from '#core/json/json.ts';
import { describeViolation } from '#core/text/violation.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type {
  ArtefactContent,
  ConnectorCapabilityOperation,
  SkillArguments,
  SkillManifestOperation,
  WritePacketCondition,
  WritePacketStep,
} from '#generated/api.ts';
import { allowedRead, findConnector, permissionFor } from '#server/change/index.ts';
import { breachesOf } from './inputs.ts';
import { Inconclusive, type RunContext } from './run-context.ts';

/** The skill's own fault: it asks for something that is malformed, or that it may not have. */
export class OperationRefused extends Error {}

function needed<Name extends keyof SkillArguments>(
  given: SkillArguments,
  name: Name,
): NonNullable<SkillArguments[Name]> {
  const value = given[name];
  if (value === undefined) throw new OperationRefused(`It needs the argument ${name}.`);
  return value;
}

function conditionsOf(where: SkillArguments['where'] = {}): WritePacketCondition[] {
  return Object.entries(where).map(([column, value]) => ({
    column,
    is: Array.isArray(value) ? 'in' : '=',
    value,
  }));
}

function queryOf(given: SkillArguments): Query {
  if (given.path !== undefined) return { path: given.path };
  return {
    table: needed(given, 'table'),
    where: conditionsOf(needed(given, 'where')),
    columns: given.columns,
  };
}

function stepOf(action: 'insert' | 'update' | 'delete' | 'request', given: SkillArguments): WritePacketStep {
  if (action === 'request')
    return { kind: 'http', method: needed(given, 'method'), path: needed(given, 'path'), body: given.body };
  return {
    kind: 'sql',
    action,
    table: needed(given, 'table'),
    key: needed(given, 'key'),
    ...(action !== 'delete' && { values: needed(given, 'values') }),
    ...(action !== 'insert' && { where: conditionsOf(needed(given, 'where')) }),
  };
}

function refuse({ code, reason }: Refusal): never {
  throw code === 'unreachable' || code === 'timed_out'
    ? new Inconclusive(reason)
    : new OperationRefused(reason);
}

const valueOf = <Value>(result: Result<Value>): Value => (result.ok ? result.value : refuse(result.refusal));

/** Reads for real and writes dry. Stops, capability rows and policy bind it, so Studio is no way round them. */
export async function runDry(
  { reader, onCase, writes }: RunContext,
  { connector: id, operation: name }: SkillManifestOperation,
  filledIn: unknown,
): Promise<ArtefactContent> {
  const [breach] = breachesOf('SkillArguments', filledIn);
  if (breach) throw new OperationRefused(`${describeViolation(breach)}.`);
  const given = filledIn as SkillArguments;
  const operation = name as ConnectorCapabilityOperation;
  const tables = given.table === undefined ? [] : [given.table];
  const known = {
    connector: id,
    operations: [operation],
    ...(onCase && { module: onCase.module, case_type: onCase.case_type, agent: reader.actor.id }),
  };
  const facts = completeFacts({ ...known, tables, columns: Object.keys(given.values ?? {}) });
  const { effect, stage, reason } = await permissionFor(reader, { facts, caseId: onCase?.id });
  if (effect === 'deny' && stage === 'stop') throw new Inconclusive(reason);

  if (operation === 'read' || operation === 'verify') {
    const query = queryOf(given);
    const found = valueOf(await valueOf(await allowedRead(reader, known, query, onCase?.id)).read(query));
    return isObject(found) ? found : { rows: found };
  }
  // A write that would wait for a person can still be previewed.
  if (effect === 'deny') throw new OperationRefused(reason);
  const found = await findConnector(reader, id, onCase?.id);
  if (!found) throw new OperationRefused(`There is no connector named ${id}.`);
  const step = stepOf(operation, given);
  const rows = valueOf(await found.connector.dryRun([step])).changes.flatMap((change) => change.rows);
  writes?.push({ connector: id, step, rows: rows.length });
  return { dry_run: true, rows };
}

/** The SQL that a profile gives `read_rows` or `propose_write` in Studio, under the same rules. */
export async function rehearseSql(
  { reader }: RunContext,
  id: string,
  sql: string,
  isWrite: boolean,
): Promise<ArtefactContent> {
  const query = { sql, page: { skip: 0, limit: 50 } };
  if (!isWrite)
    return {
      outcome: 'read',
      value: valueOf(
        await valueOf(await allowedRead(reader, { connector: id, operations: ['read'] }, query)).read(query),
      ),
    };
  const target = await findConnector(reader, id);
  const uses = await target?.connector.inspect?.([{ kind: 'statement', sql }]);
  if (!uses) throw new OperationRefused(`There is no database named ${id}.`);
  return {
    rehearsal: true,
    state: 'gated',
    tables: valueOf(uses).tables,
    note: 'Its SQL is sound. On a case it would wait for an approver.',
  };
}
