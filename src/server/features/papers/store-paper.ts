import { CONTRACT_NAMES } from '../../../contracts/check.ts';
import { sha256Hex } from '../../../core/hash.ts';
import { excerpt, labelOf, startOf } from '../../../core/words.ts';
import type { Paper } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { badField } from '../../platform/problem.ts';
import { indexForSearch } from '../../platform/search.ts';
import { recordOnCase } from '../cases/cards.ts';
import type { CaseRow } from '../cases/tables.ts';
import { maskIdentifiers } from '../handles/mask.ts';
import { keepContent, type PaperContent } from './content.ts';
import { latestPapers, readPaper } from './queries.ts';

type Wanted = PaperContent & { key?: string; title?: string; contract?: string };

const LONGEST_TITLE = 200;
const MOST_INDEXED_CHARACTERS = 200_000;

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
async function freeKeyFrom({ db }: Change, caseId: string, name: string): Promise<string> {
  const key = keyFrom(name);
  const [holder] = await latestPapers(db, caseId, { key });
  if (!holder) return key;
  const { title, file_name } = await readPaper(db, holder.id, { version: 1 });
  const itsNames = [title, file_name].filter((each) => keyFrom(each) === key).map(spellingOf);
  const isAnother = itsNames.length > 0 && !itsNames.includes(spellingOf(name));
  return isAnother ? `${startOf(key, 190)}-${sha256Hex(spellingOf(name)).slice(0, 8)}` : key;
}

/** Keeps bytes under their hash, once however often they come. */
export async function storeBytes(
  { db }: Change,
  content: Buffer,
  hash = sha256Hex(content),
): Promise<string> {
  await db
    .insertInto('paper_contents')
    .values({ hash, content })
    .onConflict((clash) => clash.doNothing())
    .execute();
  return hash;
}

/** Stores the next version under a key. Sending what the latest version already holds changes nothing. */
export async function storePaper(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  wanted: Wanted,
): Promise<Paper> {
  const { db, actor, now } = change;
  const mask = async (text?: string): Promise<string | undefined> =>
    text && maskIdentifiers(change, onCase.id, text.trim());
  const givenTitle = await mask(wanted.title);
  const givenName = await mask('file' in wanted ? wanted.file.name : undefined);
  const name = givenName ?? givenTitle;
  const key =
    (await mask(wanted.key)) ??
    wanted.contract ??
    (name === undefined
      ? badField('/key', 'key_required', 'is required when there is no title and no contract')
      : await freeKeyFrom(change, onCase.id, name));

  const [earlier] = await latestPapers(db, onCase.id, { key });
  if (earlier?.contract && wanted.contract && wanted.contract !== earlier.contract)
    badField('/contract', 'contract_changed', `must stay ${earlier.contract}, as in ${earlier.id}`);
  const contract = earlier?.contract ?? wanted.contract ?? (CONTRACT_NAMES.includes(key) ? key : null);

  const kept = await keepContent(change, onCase.id, wanted, contract);
  const { format, media_type, handles } = kept;
  const hash = sha256Hex(kept.bytes);
  const title =
    [givenTitle, kept.ownTitle, earlier?.title, givenName, labelOf(key)]
      .map((each = '') => excerpt(each, LONGEST_TITLE))
      .find(Boolean) ?? '';
  if (earlier?.hash === hash && earlier.title === title && earlier.contract === contract)
    return { ...earlier, unchanged: true };

  const id = earlier?.id ?? (await change.nextId('PP'));
  const version = (earlier?.version ?? 0) + 1;
  const shown = { paper_id: id, version, title, contract, format, bytes: kept.bytes.length, hash };
  const { seq_no } = await recordOnCase(change, onCase, {
    kind: 'paper.stored',
    target: { type: 'paper', id },
    action: 'store',
    versions: { paper: version, ...(contract && { contract }) },
    counts: { bytes: shown.bytes, handles },
    hashes: { paper: hash },
    card: { kind: 'paper', payload: shown },
    event: { kind: 'paper.added', paper_id: id },
  });

  const latest = { latest_version: version, latest_seq: seq_no };
  await db
    .insertInto('papers')
    .values({ id, case_id: onCase.id, key, ...latest })
    .onConflict((clash) => clash.column('id').doUpdateSet(latest))
    .execute();
  await storeBytes(change, kept.bytes, hash);
  const file_name = givenName ?? `${key}.${format === 'json' ? 'json' : 'md'}`;
  await db
    .insertInto('paper_versions')
    .values({ ...shown, seq_no, media_type, file_name, handles, author_id: actor.id, stored_at: now })
    .execute();
  await indexForSearch(change, {
    kind: 'paper',
    id,
    title,
    text: `${onCase.id} ${key} ${contract ?? ''} ${startOf(kept.text, MOST_INDEXED_CHARACTERS)}`,
  });
  return readPaper(db, id);
}
