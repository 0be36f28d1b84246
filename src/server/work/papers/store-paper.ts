import { excerpt, labelOf } from '#core/text/words.ts';
import type { Paper } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { indexForSearch } from '#server/platform/search.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { recordOnCase } from '../cases/cards.ts';
import type { CaseRow } from '../cases/tables.ts';
import { LONGEST_TITLE } from './content.task.ts';
import { keepStaged } from './contents.ts';
import { placeOf } from './place.ts';
import { prepareOwnPaper, type PreparedPaper, type WantedPaper } from './prepare-paper.ts';
import { readPaper } from './queries.ts';

type OnCase = Pick<CaseRow, 'id' | 'module'>;

/** Stores the next version under a key. Sending what the latest version already holds changes nothing. */
export async function storePrepared(change: Change, onCase: OnCase, prepared: PreparedPaper): Promise<Paper> {
  const { db, actor, now } = change;
  const { naming, format, media_type, handles, hash, bytes } = prepared;
  const { key, earlier, contract } = await placeOf(db, onCase.id, naming);
  if (contract !== prepared.contract)
    conflict('stale_version', `The contract of the paper "${key}" was set meanwhile. Send it again.`);
  const title =
    [naming.title, prepared.ownTitle, earlier?.title, naming.fileName, labelOf(key)]
      .map((each = '') => excerpt(each, LONGEST_TITLE))
      .find(Boolean) ?? '';
  if (earlier?.hash === hash && earlier.title === title && earlier.contract === contract)
    return { ...earlier, unchanged: true };

  const id = earlier?.id ?? (await change.nextId('PP'));
  const version = (earlier?.version ?? 0) + 1;
  const shown = { paper_id: id, version, title, contract, format, bytes, hash };
  const { seq_no } = await recordOnCase(change, onCase, {
    kind: 'paper.stored',
    target: { type: 'paper', id },
    action: 'store',
    versions: { paper: version, ...(contract && { contract }) },
    counts: { bytes, handles },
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
  await keepStaged(change, prepared.staged);
  const file_name = naming.fileName ?? `${key}.${format === 'json' ? 'json' : 'md'}`;
  await insertRows(db, 'paper_versions', {
    ...shown,
    seq_no,
    media_type,
    file_name,
    handles,
    author_id: actor.id,
    stored_at: now,
  });
  await indexForSearch(change, {
    kind: 'paper',
    id,
    title,
    text: `${onCase.id} ${key} ${contract ?? ''}`,
    words: prepared.words,
  });
  return readPaper(db, id);
}

/** Stores a small paper that the server itself has written. */
export async function storePaper(change: Change, onCase: OnCase, wanted: WantedPaper): Promise<Paper> {
  return storePrepared(change, onCase, await prepareOwnPaper(change, onCase.id, wanted));
}
