import { hashJson } from '#core/json/hash.ts';
import { addressOf, keyOf } from '#core/studio/kinds.ts';
import type { ArtefactDocument } from '#generated/api.ts';
import { policiesInForce } from '#server/change/index.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { sweep } from '#server/platform/sweep.ts';
import { manifestsInForce } from '#server/work/index.ts';
import { advance } from './advance.ts';
import { addArtefact, nextVersion, putVersion } from './drafts.ts';
import { findPublished } from './published.ts';
import { findArtefact } from './queries.ts';

async function findStrangers({ db }: Reader): Promise<ArtefactDocument[]> {
  const inForce: ArtefactDocument[] = (await policiesInForce(db)).map((content) => ({
    kind: 'policy',
    content,
  }));
  for (const content of await manifestsInForce(db)) inForce.push({ kind: 'module_manifest', content });

  const strangers = [];
  for (const { kind, content } of inForce) {
    const known = await findPublished(db, kind, { key: keyOf(kind, content) });
    if (known?.artefact_hash !== hashJson(content)) strangers.push({ kind, content });
  }
  return strangers;
}

async function adopt(change: Change, document: ArtefactDocument): Promise<void> {
  const { kind, content } = document;
  const artefact =
    (await findArtefact(change.db, addressOf({ kind, key: keyOf(kind, content) }))) ??
    (await addArtefact(change, document));
  const version = await nextVersion(change, artefact.id);
  await advance(change, await putVersion(change, artefact, version, content), {
    kind: 'studio.published',
    action: 'adopt',
    event: 'adopted',
    version: { stage: 'published' },
    artefact: { published_version: version },
  });
}

/** What an installation starts with, or an upgrade brings, becomes a published version that can be rolled back to. */
export const adoptWhatIsInForce: Job = {
  ...sweep('adopt what is in force', findStrangers, adopt),
  everySeconds: 3600,
  wakeOn: ['control.changed'],
};
