import { CONTRACT_NAMES } from '#contracts/check.ts';
import { sha256Hex } from '#core/json/hash.ts';
import { startOf } from '#core/text/words.ts';
import type { Paper } from '#generated/api.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { latestPapers, readPaper } from './queries.ts';

export interface Naming {
  key?: string;
  title?: string;
  fileName?: string;
  contract?: string;
}

function keyFrom(name: string): string {
  return (
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}._]+/gu, '-')
      .replace(/^-|-$/g, '') || 'paper'
  );
}

const spellingOf = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s-]+/g, ' ');

/** A key drops signs, so `C++` and `C#` would share one. The later name then gets a key of its own. */
async function freeKeyFrom(db: Database, caseId: string, name: string): Promise<string> {
  const key = keyFrom(name);
  const [holder] = await latestPapers(db, caseId, { key });
  if (!holder) return key;
  const { title, file_name } = await readPaper(db, holder.id, { version: 1 });
  const itsNames = [title, file_name].filter((each) => keyFrom(each) === key).map(spellingOf);
  const isAnother = itsNames.length > 0 && !itsNames.includes(spellingOf(name));
  return isAnother ? `${startOf(key, 190)}-${sha256Hex(spellingOf(name)).slice(0, 8)}` : key;
}

/** The key that a paper goes under, the version that it follows, and the contract that binds it. */
export async function placeOf(
  db: Database,
  caseId: string,
  naming: Naming,
): Promise<{ key: string; earlier?: Paper; contract: string | null }> {
  const name = naming.fileName ?? naming.title;
  const key =
    naming.key ??
    naming.contract ??
    (name === undefined
      ? badField('/key', 'key_required', 'is required when there is no title and no contract')
      : await freeKeyFrom(db, caseId, name));

  const [earlier] = await latestPapers(db, caseId, { key });
  if (earlier?.contract && naming.contract && naming.contract !== earlier.contract)
    badField('/contract', 'contract_changed', `must stay ${earlier.contract}, as in ${earlier.id}`);
  const contract = earlier?.contract ?? naming.contract ?? (CONTRACT_NAMES.includes(key) ? key : null);
  return { key, earlier, contract };
}
