import { authorsOf, type Edit } from '#core/access/authors.ts';
import type { ArtefactVersion, VersionEvent } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { presentVersions } from './queries.ts';

const editorsIn = (history: VersionEvent[]): string[] =>
  history.flatMap(({ action, by }) => (action === 'edited' ? by.id : []));

/** Who has had a hand in a draft. It reads every version, so it is asked only on the way to a decision. */
export async function findAuthors(
  db: Database,
  { id, published_version }: { id: string; published_version: number | null },
  draft: ArtefactVersion,
): Promise<string[]> {
  const rows = await db
    .selectFrom('studio_versions')
    .selectAll()
    .where('artefact_id', '=', id)
    .where('version', '<', draft.version)
    .orderBy('version')
    .execute();
  const versions = await presentVersions(db, id, rows);
  const earlier = versions.map(({ content, history }, index): Edit => {
    const base = versions.slice(0, index).findLast(({ stage }) => stage === 'published');
    return { by: editorsIn(history), before: base?.content, after: content };
  });
  const inForce = versions.find(({ version }) => version === published_version);
  return authorsOf({ by: draft.authors, before: inForce?.content, after: draft.content }, earlier);
}
