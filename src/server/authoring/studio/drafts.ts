import { checkContract } from '#contracts/check.ts';
import { hashJson } from '#core/json/hash.ts';
import { addressOf, KEY_PATTERN, keyOf, KINDS, subjectOf } from '#core/studio/kinds.ts';
import type { ArtefactContent, ArtefactDocument, ArtefactSummary, Policy } from '#generated/api.ts';
import { policiesInForce } from '#server/change/index.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, refuseInvalid, requireCurrent } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { advance, targetOf, type Target } from './advance.ts';
import { findAuthors } from './authors.ts';
import { findingsOf } from './findings.ts';
import { findArtefact, readArtefact } from './queries.ts';
import { cancelRunsOf } from './runs/end-run.ts';

type Named = Pick<ArtefactSummary, 'id' | 'kind' | 'key'>;

export async function addArtefact(change: Change, { kind, content }: ArtefactDocument): Promise<Named> {
  const named = { id: await change.nextId('AR'), kind, key: keyOf(kind, content) };
  await insertRows(change.db, 'studio_artefacts', {
    ...named,
    address: addressOf(named),
    title: named.key,
    subject: subjectOf(kind, content),
    row_version: 0,
    updated_at: change.now,
  });
  return named;
}

export async function nextVersion({ db }: Change, id: string): Promise<number> {
  const last = db
    .selectFrom('studio_versions')
    .select('version')
    .where('artefact_id', '=', id)
    .orderBy('version', 'desc');
  return ((await last.limit(1).executeTakeFirst())?.version ?? 0) + 1;
}

/** Stores content under a version's number, with nothing yet done to it. */
export async function putVersion(
  change: Change,
  { id }: Named,
  version: number,
  content: ArtefactContent,
): Promise<Target> {
  const artefact_hash = hashJson(content);
  const fresh = {
    stage: 'drafted' as const,
    content: JSON.stringify(content),
    artefact_hash,
    try_id: null,
    evaluation_id: null,
  };
  await change.db
    .insertInto('studio_versions')
    .values({ artefact_id: id, version, ...fresh })
    .onConflict((clash) => clash.columns(['artefact_id', 'version']).doUpdateSet(fresh))
    .execute();
  return { artefact_id: id, version, artefact_hash };
}

/** A module manifest carries its own number, which Studio keeps true. */
function numbered({ kind }: Named, content: ArtefactContent, version: number): ArtefactContent {
  return kind === 'module_manifest' ? { ...content, version } : content;
}

async function writeDraft(
  change: Change,
  artefact: Named,
  version: number,
  content: ArtefactContent,
  coauthors?: string[],
): Promise<void> {
  await cancelRunsOf(change, artefact.id, version);
  await advance(change, await putVersion(change, artefact, version, numbered(artefact, content, version)), {
    kind: 'studio.drafted',
    action: 'save',
    event: 'edited',
    version: { stage: 'drafted', coauthors: coauthors && JSON.stringify(coauthors) },
    artefact: { draft_version: version },
  });
}

/** Text that is in force has had its second person, but a draft's authors go with it into a copy. */
async function authorsOfCopied(change: Change, id: string | undefined): Promise<string[] | undefined> {
  if (id === undefined) return undefined;
  const original = await readArtefact(change, id);
  return original.draft ? findAuthors(change.db, original, original.draft) : undefined;
}

export const createArtefact = command('createArtefact', async (change, { body }) => {
  const { kind, content } = body;
  const { noun, keyField } = KINDS[kind];
  const key = keyOf(kind, content);
  if (!KEY_PATTERN.test(key))
    badField(
      `/${keyField}`,
      'invalid_key',
      'must start with a letter from a to z, and go on with up to 62 letters, digits, dashes or underscores',
    );
  // The rest of a draft can be mended later. These cannot.
  const { problems } = await findingsOf(change, body);
  refuseInvalid(
    problems.filter(({ pointer }) => [keyField, 'subject'].includes(pointer.split('/')[1] ?? '')),
    422,
  );
  if (await findArtefact(change.db, addressOf({ kind, key })))
    conflict('key_taken', `The ${noun} ${key} already exists. Edit it, or choose another name.`);

  const artefact = await addArtefact(change, body);
  await writeDraft(change, artefact, 1, content, await authorsOfCopied(change, body.copy_of));
  return readArtefact(change, artefact.id);
});

export const saveDraft = command('saveDraft', async (change, { params: { id }, body }) => {
  const artefact = await readArtefact(change, id);
  const { kind, key, draft, published } = artefact;
  requireCurrent(artefact, body);
  if (keyOf(kind, body.content) !== key)
    badField(`/${KINDS[kind].keyField}`, 'key_fixed', `must stay "${key}". For another name, make a copy`);
  const { subject } = await change.db
    .selectFrom('studio_artefacts')
    .select('subject')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (subjectOf(kind, body.content) !== subject)
    badField('/subject', 'subject_fixed', `must stay ${subject}. To evaluate something else, make a copy`);

  const latest = draft ?? published;
  if (latest && hashJson(numbered(artefact, body.content, latest.version)) === latest.artefact_hash)
    return artefact;
  await writeDraft(change, artefact, draft?.version ?? (await nextVersion(change, id)), body.content);
  return readArtefact(change, id);
});

export const discardDraft = command('discardDraft', async (change, { params: { id }, body }) => {
  const artefact = await readArtefact(change, id);
  requireCurrent(artefact, body);
  const draft = artefact.draft ?? conflict('no_draft', 'There is no draft.');
  await cancelRunsOf(change, id, draft.version);
  await advance(change, targetOf(artefact, draft), {
    kind: 'studio.drafted',
    action: 'discard',
    event: 'discarded',
    version: { stage: 'discarded' },
    artefact: { draft_version: null },
  });
  return readArtefact(change, id);
});

/** Saves a policy as its draft, whether or not Studio has it yet. */
export async function draftPolicy(change: Change, policy: Policy): Promise<void> {
  const document = { kind: 'policy', content: policy } as const;
  const known = await findArtefact(change.db, addressOf({ kind: 'policy', key: policy.name }));
  const artefact = known ?? (await addArtefact(change, document));
  await writeDraft(
    change,
    artefact,
    known?.draft_version ?? (await nextVersion(change, artefact.id)),
    policy,
  );
}

/** Each policy as it is meant to become: its draft if that is valid, and otherwise what is in force. */
export async function latestPolicies({ db }: Reader): Promise<Policy[]> {
  const drafts = await db
    .selectFrom('studio_artefacts')
    .innerJoin('studio_versions', 'artefact_id', 'id')
    .select('content')
    .where('kind', '=', 'policy')
    .whereRef('version', '=', 'draft_version')
    .execute();
  const valid = drafts
    .map(({ content }) => JSON.parse(content) as Policy)
    .filter((policy) => checkContract('policy', policy).length === 0);
  return [
    ...new Map([...(await policiesInForce(db)), ...valid].map((policy) => [policy.name, policy])).values(),
  ];
}
