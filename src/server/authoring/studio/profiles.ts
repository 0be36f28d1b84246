import { query } from '#server/platform/handlers.ts';
import { notFound } from '#server/platform/problem.ts';
import { unlessRegistered } from './findings.ts';
import { findPublished, skillsOf } from './published.ts';

/** A read and not a command, because a repeated command would get its first answer, and so a rolled-back profile. */
export const fetchProfile = query(
  'fetchProfile',
  async ({ db, actor, now, services }, { params: { id: key } }) => {
    const { artefact_id, version, artefact_hash, content } =
      (await findPublished(db, 'agent_profile', { key })) ?? notFound('published profile', key);
    await services.store.write((writer) =>
      writer
        .insertInto('profile_fetches')
        .values({ artefact_id, agent_id: actor.id, version, at: now })
        .onConflict((clash) => clash.columns(['artefact_id', 'agent_id']).doUpdateSet({ version, at: now }))
        .execute(),
    );
    const [fault] = await unlessRegistered({ db }, content);
    return {
      unusable: fault && `The profile ${key} ${fault.message}.`,
      version,
      artefact_hash,
      profile: content,
      skills: await skillsOf(db, content),
    };
  },
);
