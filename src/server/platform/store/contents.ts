// A packet stands in its write, its gate and the receipts of their commands, and is stored once for them all.
import { sha256Hex } from '#sha256';
import { prepared } from './prepared.ts';
import type { Database } from './tables.ts';

/** JSON escapes this character, so no text that a caller sends can pass for a reference. */
const MARK = '\u001f';
/** A shorter text costs less to repeat than to refer to. */
const SHORTEST = 150;
/** A gate's packet holds a write's, which holds its effect. */
const DEEPEST = 3;
/** An agent's packet may have thousands, and every command waits while they are looked up. */
const MOST_FIELDS = 20;

const insertContent = prepared(['hash', 'case_id', 'json'], (db, row) =>
  db
    .insertInto('contents')
    .values(row)
    .onConflict((clash) => clash.doNothing()),
);
const selectContent = prepared(['hash'], (db, { hash }) =>
  db.selectFrom('contents').select('json').where('hash', '=', hash),
);
const selectHash = prepared(['hash'], (db, { hash }) =>
  db.selectFrom('contents').select('hash').where('hash', '=', hash),
);

/** Cases share nothing, so erasing one takes all that it held. */
const hashOf = (caseId: string, json: string): string => sha256Hex(`${caseId} ${json}`);

/** The JSON of `value`, with a reference in place of each of its fields that the case has stored. */
export async function withReferences(
  db: Database,
  caseId: string,
  value: unknown,
  json = JSON.stringify(value),
): Promise<string> {
  if (json.length < SHORTEST || typeof value !== 'object' || value === null || Array.isArray(value))
    return json;
  const fields = Object.values(value).filter((field) => typeof field === 'object' && field !== null);
  for (const field of fields.slice(0, MOST_FIELDS)) {
    const part = JSON.stringify(field);
    const hash = part.length >= SHORTEST && hashOf(caseId, part);
    if (hash && (await selectHash(db, { hash })).length > 0) json = json.replace(part, MARK + hash + MARK);
  }
  return json;
}

/** Stores a value under its hash, and gives what to keep in its place. */
export async function storeOnce(
  db: Database,
  caseId: string,
  value: unknown,
  json = JSON.stringify(value),
): Promise<string> {
  if (json.length < SHORTEST) return json;
  const hash = hashOf(caseId, json);
  await insertContent(db, { hash, case_id: caseId, json: await withReferences(db, caseId, value, json) });
  return MARK + hash + MARK;
}

/** The JSON that a stored text stands for. Undefined if any of it is gone. */
export async function wholeJson(db: Database, stored: string, depth = 0): Promise<string | undefined> {
  const pieces = stored.split(MARK);
  for (let at = 1; at < pieces.length; at += 2) {
    const [row] = depth <= DEEPEST ? await selectContent(db, { hash: pieces[at] }) : [];
    const json = row && (await wholeJson(db, row.json, depth + 1));
    if (json === undefined) return undefined;
    pieces[at] = json;
  }
  return pieces.join('');
}
