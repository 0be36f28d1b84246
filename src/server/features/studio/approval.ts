import { KINDS } from '../../../core/studio/kinds.ts';
import { authorsOf } from '../../../core/studio/steps.ts';
import type { Artefact } from '../../../generated/api.ts';
import { forbid } from '../../platform/auth/access.ts';
import type { Change } from '../../platform/context.ts';
import type { Input } from '../../platform/handlers.ts';
import { badField } from '../../platform/problem.ts';
import { addToInbox, excuseFromItem, type InboxDecider } from '../inbox/items.ts';
import { advance, targetOf } from './advance.ts';
import { readArtefact } from './queries.ts';
import { requireStep } from './require-step.ts';

export async function askForApproval(change: Change, id: string): Promise<void> {
  const { kind, key, row_version, draft } = await readArtefact(change, id);
  if (!draft) return;
  const authors = authorsOf(draft);
  await addToInbox(change, {
    id,
    kind: 'version',
    role: 'approver',
    title: `Version ${draft.version} of the ${KINDS[kind].noun} ${key}`,
    row_version,
    artefact_hash: draft.artefact_hash,
    requested_by: authors.at(-1),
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
  if (authorsOf(draft).includes(change.actor.id))
    await forbid(
      change,
      ['approver'],
      'own_request',
      'You edited this draft, so someone else has to decide it.',
    );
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
  return readArtefact(change, id);
}

export const decideFromInbox: InboxDecider = (change, id, { decision, ...shown }) =>
  decision === 'approve' || decision === 'request_changes'
    ? decideDraft(change, id, { ...shown, decision })
    : badField('/decision', 'wrong_decision', 'must be approve or request_changes for a version');
