import type { DecisionCard, LedgerRecord, PasskeyAssertion } from '#generated/api.ts';
import { countOf, listOf } from '../text/words.ts';
import { isSignedBy } from './assertion.ts';
import { ProofFault } from './open-bundle.ts';
import { decisionChallenge, fingerprintOf, type EnrolledKey } from './passkey.ts';
import type { Story } from './story.ts';

const VERBS: Record<string, string> = {
  approve: 'approved',
  reject: 'rejected',
  request_changes: 'asked for changes to',
};

/** The fingerprint of the passkey that signed a decision, if one did. */
async function signerOf(story: Story, decided: LedgerRecord): Promise<string | undefined> {
  const { content, origin } = story.bundle;
  const { target, actor, action, lineage, hashes, seq_no } = decided;
  if (!hashes.assertion) return undefined;
  const [enrolled, ...later] = story.about(lineage.passkey_id, 'access.changed');
  const key = content<EnrolledKey>(enrolled?.hashes.passkey);
  const assertion = content<PasskeyAssertion>(hashes.assertion);
  const wasInForce =
    enrolled && enrolled.seq_no < seq_no && later.every((removed) => removed.seq_no > seq_no);
  if (!wasInForce || key?.principal_id !== actor.id || enrolled.actor.id !== actor.id)
    throw new ProofFault(
      target.id,
      `${story.who(decided)} had not enrolled the passkey that is named for record ${seq_no}.`,
    );
  const challenge = decisionChallenge(origin, target.id, action.requested, hashes.artefact ?? '');
  if (!assertion || !(await isSignedBy(key, assertion, challenge)))
    throw new ProofFault(
      target.id,
      `The passkey of ${story.who(decided)} did not sign the decision in record ${seq_no}.`,
    );
  const fingerprint = fingerprintOf(enrolled.hashes.passkey ?? '');
  story.notProven.push(
    `That the passkey ${fingerprint} is really that of ${story.who(decided)}. It was enrolled on ${enrolled.at.slice(0, 10)}: ask them for its fingerprint. The server also supplied the page on which they signed.`,
  );
  return fingerprint;
}

/** Holds each decision of a gate to its packet and its rules, and tells of it. */
export async function followGate(story: Story, opened: LedgerRecord): Promise<void> {
  const { id } = opened.target;
  const title = story.bundle.content<{ title: string }>(opened.hashes.artefact)?.title;
  if (opened.lineage.gate_kind !== 'write')
    story.tell(opened, `${story.who(opened)} asked for a decision at ${id}.`, {
      details: title ? [title] : [],
    });
  const approvers = new Set<string>();
  const unsigned: string[] = [];
  for (const decided of story.about(id, 'gate.decided')) {
    const { actor, action, hashes } = decided;
    const who = story.who(decided);
    if (hashes.artefact !== opened.hashes.artefact)
      throw new ProofFault(id, `${who} decided on another packet than the gate was opened with.`);
    if (actor.kind !== 'person' || actor.id === opened.actor.id)
      throw new ProofFault(id, `${who} is not a second person, and could not decide it.`);
    const { team_id, reach, stands_in_for } = decided.lineage;
    if (stands_in_for && [opened.actor.id, ...approvers].includes(stands_in_for))
      throw new ProofFault(id, `${who} stood in for someone who had asked for it, or approved it already.`);
    const due = opened.lineage[`team_${approvers.size + 1}`];
    if (due && due !== team_id)
      throw new ProofFault(id, `It was the turn of the team ${due}, and ${who} did not decide for it.`);
    const capacity = [
      team_id &&
        (reach === 'anyone'
          ? ` since the team ${team_id} had nobody left`
          : ` for the team ${team_id}${reach === 'fallback' ? ' or as its fallback' : ''}`),
      stands_in_for && `, standing in for ${story.bundle.nameOf(stands_in_for)}`,
    ].join('');
    const signer = await signerOf(story, decided);
    if (action.requested === 'approve') {
      if (!signer && opened.lineage.passkey)
        throw new ProofFault(id, `It demands a passkey, and none signed the approval of ${who}.`);
      approvers.add(actor.id);
      if (!signer) unsigned.push(who);
    }
    const required = opened.counts.approvals_required ?? 1;
    if (action.actual === 'approved' && approvers.size < required)
      throw new ProofFault(
        id,
        `It needs ${countOf(required, 'approval')}, and was approved with ${approvers.size}.`,
      );
    const reason = story.bundle.content<DecisionCard>(hashes.card)?.payload.reason;
    story.tell(
      decided,
      `${who} ${VERBS[action.requested]} ${id}${capacity}${signer ? `, and signed that with the passkey ${signer}` : ''}.`,
      {
        details: reason ? [reason] : [],
        tone: action.requested === 'approve' ? 'ok' : 'warn',
      },
    );
  }
  for (const ended of story.about(id, 'gate.expired')) story.tell(ended, `${id} ended with no decision.`);
  if (unsigned.length > 0)
    story.notProven.push(
      `That it was really ${listOf([...new Set(unsigned)], 'and')} who approved: no passkey signed it, so this is the server’s word.`,
    );
}
