import { wordsOf } from '#core/text/search-words.ts';
import { indexRetiredEntries } from '#server/authoring/index.ts';
import type { Services } from '#server/platform/context.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database } from '#server/platform/store/tables.ts';

const SETTING = 'search.pairs';
const DOCUMENTS_A_STEP = 500;
const BEYOND_LATIN = /[\u0e00-\uffff]/;

/** Gives the last document of the step, if there was any. */
async function splitWordsAgain(db: Database, after: number): Promise<number | undefined> {
  const rows = await db
    .selectFrom('search_documents')
    .select(['id', 'words'])
    .where('id', '>', after)
    .orderBy('id')
    .limit(DOCUMENTS_A_STEP)
    .execute();
  for (const { id, words } of rows.filter(({ words }) => BEYOND_LATIN.test(words))) {
    const update = db.updateTable('search_documents').set({ words: wordsOf(words).join(' ') });
    await update.where('id', '=', id).execute();
  }
  return rows.at(-1)?.id;
}

/** Version 0.1 indexed a run of Chinese or Japanese as one word, and dropped retired entries. SQL cannot mend that. */
export async function indexOlderData({ store }: Services): Promise<void> {
  if (await readSetting(store.db, SETTING)) return;
  await store.write(async (db) => {
    for (let after: number | undefined = 0; after !== undefined;) after = await splitWordsAgain(db, after);
    await indexRetiredEntries(db);
    await writeSetting(db, SETTING, 'done');
  });
}
