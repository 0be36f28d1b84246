// A check that the agent chose shows only what it looked at, and only if the answer could have been another.
import type { ClaimMutation, NamedCheck } from '#generated/api.ts';
import { checkTypeOf, columnsOf } from './named-check.ts';

export interface Reach {
  /** Those of the changes that it names which it does cover. */
  covers: string[];
  /** Why it covers none of the others, a sentence each. */
  misses: string[];
  could_not_fail?: string;
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const singular = (word: string): string =>
  word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, '');

/** The change's target names the table or the service, and the check names every id that the target does. */
function isOnTarget(
  { connector, table, where = [], rows, path, fields }: NamedCheck,
  { target }: ClaimMutation,
): boolean {
  const named = wordsIn(target).map(singular);
  const names = (text = ''): boolean =>
    text !== '' && wordsIn(text).every((word) => named.includes(singular(word)));
  const asked = wordsIn(
    JSON.stringify([connector, table, where.map(({ value }) => value), rows, path, fields]),
  );
  const isSameThing =
    table === undefined ? names(connector) || names(path?.split(/[/?]/)[1]) : names(table.split('.').at(-1));
  return isSameThing && wordsIn(target).every((word) => !/\d/.test(word) || asked.includes(word));
}

/** Why its answer may well have been the same before the change. */
function blindSpotOf(check: NamedCheck): string | undefined {
  const { where = [], rows } = check;
  if (checkTypeOf(check) === 'endpoint_health') return 'the service may have been healthy without it';
  if (rows?.length === 0) return 'it finds no row, and none was ever known to be there';
  const columns = new Set([...where.map(({ column }) => column), ...(columnsOf(check) ?? [])]);
  return rows && columns.size === 1
    ? 'it only finds the rows that it names, which may have been there before'
    : undefined;
}

/** `hasDiffered` says that the same question is on record with another answer. */
export function reachOf(check: NamedCheck, declared: readonly ClaimMutation[], hasDiffered: boolean): Reach {
  const blindSpot = hasDiffered ? undefined : blindSpotOf(check);
  const reach: Reach = { covers: [], misses: [] };
  for (const mutation of declared.filter(({ id }) => check.covers?.includes(id))) {
    const why = isOnTarget(check, mutation) ? blindSpot : `it does not look at ${mutation.target}`;
    if (why) reach.misses.push(`A check that the agent chose does not cover ${mutation.id}: ${why}.`);
    else reach.covers.push(mutation.id);
  }
  if (blindSpot && check.rows?.length === 0)
    reach.could_not_fail = 'It finds no row, and none was ever known to be there.';
  return reach;
}
