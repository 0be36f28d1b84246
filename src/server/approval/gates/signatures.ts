import { hashJson } from '#core/json/hash.ts';
import { decisionChallenge } from '#core/proof/passkey.ts';
import type { Gate, GateChoice, Packet, PasskeyAssertion } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { ledgerOrigin, recordAt } from '#server/platform/ledger.ts';
import { Problem } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { signerOf } from '../passkeys/keys.ts';
import { decisionsOf, storedPacket } from './stored.ts';

/** The id of the passkey that signed a decision. Saying no never needs one. */
export async function requireSignature(
  { db, actor }: Change,
  gate: Gate,
  decision: GateChoice,
  assertion?: PasskeyAssertion,
): Promise<string | undefined> {
  if (!assertion && !(gate.needs_passkey && decision === 'approve')) return undefined;
  if (!assertion)
    throw new Problem(
      403,
      'passkey_needed',
      `An approval of ${gate.id} must be signed with a passkey. Approve it in the console.`,
    );
  const challenge = decisionChallenge(await ledgerOrigin(db), gate.id, decision, gate.artefact_hash);
  const key = await signerOf(db, { principalId: actor.id, assertion, challenge });
  if (!key) throw new Problem(403, 'bad_signature', 'This decision was not signed by a passkey of yours.');
  return key.id;
}

/**
 * For a gate that demands passkeys: its packet if enough people's passkeys approved it, and otherwise null. The demand
 * is read from the ledger, which cannot be edited unseen as the gate's own row can.
 */
export async function signedPacketOf(db: Database, gateId: string): Promise<Packet | null | undefined> {
  const gate = await db
    .selectFrom('gates')
    .select(['opened_seq', 'needs_passkey'])
    .where('id', '=', gateId)
    .executeTakeFirst();
  const opened = gate && (await recordAt(db, gate.opened_seq));
  if (!gate?.needs_passkey && !opened?.lineage.passkey) return undefined;
  if (opened?.target.id !== gateId) return null;
  const packet = await storedPacket(db, gateId);
  const challenge = decisionChallenge(await ledgerOrigin(db), gateId, 'approve', hashJson(packet ?? null));
  let approvals = 0;
  for (const { principal_id: principalId, assertion, seq_no: seqNo } of await decisionsOf(db, gateId)) {
    if (!assertion || principalId === opened.actor.id) continue;
    if (
      await signerOf(db, {
        principalId,
        challenge,
        seqNo,
        assertion: JSON.parse(assertion) as PasskeyAssertion,
      })
    )
      approvals += 1;
  }
  return packet && approvals >= (opened.counts.approvals_required ?? 1) ? packet : null;
}
