import type { Artefact } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import { SYSTEM, type Change } from '#server/platform/context.ts';
import type { Input } from '#server/platform/handlers.ts';
import { badField } from '#server/platform/problem.ts';
import { addToInbox, decisionAmong, excuseFromItem, type InboxDecider } from '#server/work/index.ts';
import { advance, targetOf, updateVersion } from './advance.ts';
import { findAuthors } from './authors.ts';
import { nameOfDraft, tellAbout } from './notices.ts';
import { readArtefact } from './queries.ts';
import { requireStep } from './require-step.ts';

export async function askForApproval(change: Change, id: string): Promise<void> {
  const artefact = await readArtefact(change, id);
  const { row_version, draft } = artefact;
  if (!draft) return;
  const authors = await findAuthors(change.db, artefact, draft);
  await updateVersion(change, targetOf(artefact, draft), { coauthors: JSON.stringify(authors) });
  await addToInbox(change, {
    id,
    kind: 'version',
    role: 'approver',
    title: `Version ${nameOfDraft(artefact)}`,
    row_version,
    artefact_hash: draft.artefact_hash,
    requested_by: draft.history.findLast(({ action }) => action === 'edited')?.by.id,
  });
  for (const author of authors) await excuseFromItem(change, id, author);
}

export async function decideDraft(
  change: Change,
  id: string,
  shown: Input<'approveDraft'>['body'],
): Promise<Artefact> {
  const { decision = 'approve', reason } = shown;
  const artefact = await readArtefact(change, id);
  const draft = requireStep('approve', artefact, shown);
  await requireSecondPerson(change, await findAuthors(change.db, artefact, draft), 'approver');
  if (decision !== 'approve' && !reason)
    badField('/reason', 'reason_required', 'is required unless you approve');

  const stage = decision === 'approve' ? 'approved' : 'changes_requested';
  await advance(change, targetOf(artefact, draft), {
    kind: 'studio.approved',
    action: { requested: decision, actual: stage },
    run_id: draft.evaluation_id ?? undefined,
    event: stage,
    reason,
    version: { stage },
  });
  if (decision === 'approve') {
    // In the server's name, so that an approver who is also an admin is reminded too.
    await tellAbout({ ...change, actor: SYSTEM }, artefact, 'publish', {
      to: [],
      otherwise: 'admin',
      title: `Publish version ${nameOfDraft(artefact)}`,
      text: `${change.actor.name} approved it. Nothing changes for agents until an admin publishes it.`,
    });
  } else {
    await tellAbout(change, artefact, 'approve', {
      to: draft.authors,
      otherwise: 'engineer',
      tone: 'warn',
      title: `${change.actor.name} asked for changes to version ${nameOfDraft(artefact)}`,
      text: reason?.trim(),
    });
  }
  return readArtefact(change, id);
}

export const decideFromInbox: InboxDecider = (change, id, { decision, ...shown }) =>
  decideDraft(change, id, {
    ...shown,
    decision: decisionAmong(['approve', 'request_changes'], decision, 'a version'),
  });
