import { KINDS, titleOf } from '#core/studio/kinds.ts';
import { excerpt } from '#core/text/words.ts';
import type { Change } from '#server/platform/context.ts';
import { indexForSearch } from '#server/platform/search.ts';
import { readVersion } from './queries.ts';

const LONGEST_TITLE = 200;

/** An artefact bears the title of its draft, or else of the version in force. With neither, it keeps its last. */
export async function retitle(change: Change, id: string): Promise<void> {
  const { db } = change;
  const { kind, key, draft_version, published_version } = await db
    .selectFrom('studio_artefacts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const shown = await readVersion(db, id, draft_version ?? published_version);
  if (!shown) return;
  const title = excerpt(titleOf(kind, shown.content), LONGEST_TITLE);
  await db.updateTable('studio_artefacts').set({ title }).where('id', '=', id).execute();
  await indexForSearch(change, { kind: 'artefact', id, title, text: `${key} ${KINDS[kind].noun}` });
}
