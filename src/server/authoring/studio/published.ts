import { addressOf, type Valid } from '#core/studio/kinds.ts';
import type { AgentProfile, ArtefactKind, SkillManifest } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';

export interface Published<Kind extends ArtefactKind> {
  artefact_id: string;
  version: number;
  artefact_hash: string;
  content: Valid<Kind>['content'];
}

/** The version in force or, given a number, that version if it was ever published. Neither, once it is withdrawn. */
export async function findPublished<Kind extends ArtefactKind>(
  db: Database,
  kind: Kind,
  { key, version }: { key: string; version?: number },
): Promise<Published<Kind> | undefined> {
  const row = await db
    .selectFrom('studio_artefacts')
    .innerJoin('studio_versions', 'artefact_id', 'id')
    .select(['artefact_id', 'version', 'artefact_hash', 'content'])
    .where('address', '=', addressOf({ kind, key }))
    .where('stage', '=', 'published')
    .where('published_version', 'is not', null)
    .where((each) => each('version', '=', version ?? each.ref('published_version').$notNull()))
    .executeTakeFirst();
  return row && { ...row, content: JSON.parse(row.content) as Valid<Kind>['content'] };
}

/** Those of a profile's skills that are published. */
export async function skillsOf(db: Database, profile: AgentProfile): Promise<SkillManifest[]> {
  const found = await Promise.all(profile.skills.map((skill) => findPublished(db, 'skill_manifest', skill)));
  return found.flatMap((skill) => skill?.content ?? []);
}
