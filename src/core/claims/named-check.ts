import type { CheckType, ClaimMutation, NamedCheck, Violation } from '#generated/api.ts';
import { canonicalJson, hashJson } from '../json/hash.ts';
import { isObject, type Json } from '../json/json.ts';

const HEALTHY = 200;

/** The same question with the same expected answer is the same check, whichever claim names it. */
export function checkKey({ covers, ...check }: NamedCheck): string {
  return `check:${hashJson(check)}`;
}

export function checkTypeOf({ path, fields }: NamedCheck): Exclude<CheckType, 'test_run'> {
  return path !== undefined && !fields ? 'endpoint_health' : 'state_readback';
}

export function columnsOf({ rows }: NamedCheck): string[] | undefined {
  return rows?.[0] && Object.keys(rows[0]);
}

/** The whole question, so that a reader can see how little or how much it asks. */
export function checkTarget({ connector, table, where = [], path }: NamedCheck): string {
  if (path !== undefined) return `${connector} GET ${path}`;
  const conditions = where.map(({ column, is, value }) => `${column} ${is} ${JSON.stringify(value)}`);
  return `${connector} ${table}${conditions.length > 0 ? ` where ${conditions.join(' and ')}` : ''}`;
}

function inOneOrder(rows: readonly unknown[]): unknown[] {
  return rows.toSorted((a, b) => (canonicalJson(a) < canonicalJson(b) ? -1 : 1));
}

export function expectationOf({ rows, fields }: NamedCheck): unknown {
  return rows ? inOneOrder(rows) : { status: HEALTHY, ...(fields && { body: fields }) };
}

/** As much of the connector's answer as the check asks about. */
export function observationOf({ fields }: NamedCheck, answer: Json): unknown {
  if (Array.isArray(answer)) return inOneOrder(answer);
  if (!fields || !isObject(answer)) return answer;
  const found = isObject(answer.body) ? Object.entries(answer.body) : [];
  return {
    status: answer.status,
    body: Object.fromEntries(found.filter(([name]) => Object.hasOwn(fields, name))),
  };
}

function faultOfForm(check: NamedCheck): string | undefined {
  const { table, where, rows, path, fields } = check;
  const readsRows = table !== undefined && where && rows && path === undefined && !fields;
  const readsPath = path !== undefined && table === undefined && !where && !rows;
  if (!readsRows && !readsPath) return 'must have either table, where and rows, or path and perhaps fields';
  const columnSets = new Set(rows?.map((row) => canonicalJson(Object.keys(row).sort())));
  return columnSets.size > 1 ? 'must name the same columns in each of its rows' : undefined;
}

function faultOfCover(check: NamedCheck, id: string, mutation?: ClaimMutation): string | undefined {
  if (!mutation) return `names ${id}, which is not among the mutations`;
  if (mutation.governed)
    return `names ${id}, a governed write, which only the server's own read-back or a verifier can cover`;
  if (checkTypeOf(check) === 'endpoint_health' && mutation.kind !== 'deployment') {
    return `names ${id}, but a health check can cover only a deployment`;
  }
  return undefined;
}

export function checkViolations(
  checks: readonly NamedCheck[],
  mutations: readonly ClaimMutation[],
): Violation[] {
  return checks.flatMap((check, index): Violation[] => {
    const pointer = `/checks/${index}`;
    const message = faultOfForm(check);
    if (message) return [{ pointer, rule: 'check_form', message }];
    return (check.covers ?? []).flatMap((id, position) => {
      const fault = faultOfCover(
        check,
        id,
        mutations.find((mutation) => mutation.id === id),
      );
      return fault
        ? [{ pointer: `${pointer}/covers/${position}`, rule: 'cannot_cover', message: fault }]
        : [];
    });
  });
}

/** The same for a read and for a check that ask for the same rows. */
export const conditionsHash = (
  connector: string,
  { table, where }: Pick<NamedCheck, 'table' | 'where'>,
): string => hashJson({ connector, table, where });
