import type { Statement } from '#core/claims/statement.ts';
import {
  checkKey,
  checkTarget,
  checkTypeOf,
  columnsOf,
  conditionsHash,
  expectationOf,
  observationOf,
} from '#core/claims/named-check.ts';
import type { EvidenceItem } from '#core/claims/weigh.ts';
import { reachOf } from '#core/claims/would-notice.ts';
import { excerpt } from '#core/text/words.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type { ClaimMutation, NamedCheck } from '#generated/api.ts';
import { allowedRead, permissionFor } from '#server/change/index.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import { SYSTEM, type Reader } from '#server/platform/context.ts';
import { recordIn } from '#server/platform/ledger.ts';
import type { CaseRow } from '#server/work/index.ts';
import { passes, type Observation } from './evidence.ts';

/** Why a check could not be made. */
export interface CheckNotMade {
  missed: string;
}

export const LONGEST_TARGET = 500;

/** The agent sees what its check finds, so the check must pass as that agent's own read. */
export async function refusalOf(
  reader: Reader,
  { id: caseId, module, case_type }: CaseRow,
  check: NamedCheck,
  agent: string,
): Promise<string | undefined> {
  const { connector, table, where = [] } = check;
  const facts = completeFacts({
    connector,
    module,
    case_type,
    agent,
    operations: ['read', 'verify'],
    tables: table === undefined ? [] : [table],
    columns: [...(columnsOf(check) ?? []), ...where.map(({ column }) => column)],
  });
  const { effect, reason } = await permissionFor(reader, { facts, caseId });
  return effect === 'allow' ? undefined : reason;
}

/** Whether this check has failed before, or a read of the same rows found another number of them. */
async function hasDiffered({ db }: Reader, caseId: string, check: NamedCheck): Promise<boolean> {
  const earlier = await db
    .selectFrom('evidence')
    .select('exhibit')
    .where('case_id', '=', caseId)
    .where('key', '=', checkKey(check))
    .execute();
  if (earlier.some(({ exhibit }) => !passes(JSON.parse(exhibit) as EvidenceItem))) return true;
  if (!check.rows) return false;
  const reads = await db
    .selectFrom('ledger')
    .select('line')
    .where('case_id', '=', caseId)
    .where('kind', '=', 'read.executed')
    .execute();
  const asked = conditionsHash(check.connector, check);
  return reads.some(({ line }) => {
    const read = recordIn(line);
    return (
      read?.hashes.conditions === asked && (read.counts.rows ?? check.rows?.length) !== check.rows?.length
    );
  });
}

export async function makeNamedCheck(
  reader: Reader,
  onCase: CaseRow,
  { check, named_by }: Statement['checks'][number],
  declared: readonly ClaimMutation[],
): Promise<Observation | CheckNotMade> {
  const { connector, table = '', where = [], path } = check;
  const target = excerpt(checkTarget(check), LONGEST_TARGET);
  const miss = (why: string): CheckNotMade => ({ missed: `${target} could not be checked. ${why}` });
  const check_type = checkTypeOf(check);
  // A check that expects no rows may see only the columns that it has named.
  const columns = columnsOf(check) ?? [...new Set(where.map(({ column }) => column))];
  const query = path === undefined ? { table, where, columns } : { path };
  const { id: caseId, module, case_type } = onCase;
  const allowed = await allowedRead(
    reader,
    { connector, module, case_type, agent: named_by, operations: ['read', 'verify'] },
    query,
    caseId,
  );
  const answer = allowed.ok ? await allowed.value.verify({ check_type, query }) : allowed;
  if (!answer.ok) return miss(answer.refusal.reason);
  const { misses, ...reach } = reachOf(check, declared, await hasDiffered(reader, caseId, check));
  return {
    key: checkKey(check),
    misses,
    item: {
      connector,
      check_type,
      target,
      ...reach,
      source: 'named_check',
      by: asActor(SYSTEM),
      at: reader.now,
      expected: expectationOf(check),
      observed_value: observationOf(check, answer.value),
    },
  };
}
