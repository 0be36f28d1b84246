import { sql } from 'kysely';
import { readBundle } from '#core/proof/bundle.ts';
import { readVerifierKey } from '#core/proof/note.ts';
import { verifyProof } from '#core/proof/verify-proof.ts';
import { passkeyFor } from '#server/approval/passkeys/testing/authenticator.ts';
import { startWriteServer } from '#server/change/writes/testing/write-server.ts';

export const verifyText = async (text, key) =>
  verifyProof(readBundle(Buffer.from(text)), readVerifierKey(key));

export function proofSteps({ as, services }) {
  const key = () => as('auditor').read('/control/ledger/verifier-key');
  const bundleOf = (id) => as('auditor').read(`/cases/${id}/proof`);
  return {
    key,
    bundleOf,
    reportOn: async (id) => verifyText(JSON.stringify(await bundleOf(id)), await key()),
    /** What the owner of the store can do. */
    inStore: (...statements) =>
      services.store.write(async (db) => {
        for (const statement of statements) await sql.raw(statement).execute(db);
      }),
  };
}

/** A server whose every write needs a passkey, and whose approver has one. */
export async function startSigningServer(rule = {}) {
  const server = await startWriteServer();
  const { as, caseId, putRule } = server;
  await putRule('gate', { passkey: true, ...rule });
  const passkey = passkeyFor(as('approver'), 'approver');
  await passkey.enrol();
  return {
    ...server,
    ...proofSteps(server),
    passkey,
    async gated(statement = "UPDATE policies SET premium = '412.50' WHERE id = 1040") {
      const write = await as('agent').run(`/cases/${caseId}/writes`, {
        title: 'Fix',
        why: 'Wrong',
        connector: 'policy-db',
        sql: statement,
      });
      return { write, gate: await as('approver').read(`/gates/${write.gate_id}`) };
    },
    approve: ({ id, row_version, artefact_hash }, assertion, persona = 'approver') =>
      as(persona).post(`/gates/${id}/decide`, { decision: 'approve', row_version, artefact_hash, assertion }),
  };
}
