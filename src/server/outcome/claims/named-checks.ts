import {
  checkKey,
  checkTarget,
  checkTypeOf,
  columnsOf,
  expectationOf,
  observationOf,
} from '#core/claims/named-check.ts';
import { excerpt } from '#core/text/words.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type { NamedCheck } from '#generated/api.ts';
import { allowedRead, permissionFor } from '#server/change/index.ts';
import { asActor } from '#server/platform/auth/principals.ts';
import { SYSTEM, type Reader } from '#server/platform/context.ts';
import type { CaseRow } from '#server/work/index.ts';
import type { Observation } from './evidence.ts';
import type { Statement } from './statement.ts';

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
    ...{ connector, module, case_type, agent },
    operations: ['read', 'verify'],
    tables: table === undefined ? [] : [table],
    columns: [...(columnsOf(check) ?? []), ...where.map(({ column }) => column)],
  });
  const { effect, reason } = await permissionFor(reader, { facts, caseId });
  return effect === 'allow' ? undefined : reason;
}

export async function makeNamedCheck(
  reader: Reader,
  onCase: CaseRow,
  { check, named_by }: Statement['checks'][number],
): Promise<Observation | CheckNotMade> {
  const { connector, table = '', where = [], path, covers = [] } = check;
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
  return {
    key: checkKey(check),
    item: {
      ...{ connector, check_type, target, covers },
      source: 'named_check',
      by: asActor(SYSTEM),
      at: reader.now,
      expected: expectationOf(check),
      observed_value: observationOf(check, answer.value),
    },
  };
}
