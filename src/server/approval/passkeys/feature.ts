import { base64urlnopad } from '@scure/base';
import { listChallenge, type EnrolledKey } from '#core/proof/passkey.ts';
import type { NewPasskey, PasskeyAssertion, PasskeyList } from '#generated/api.ts';
import { findPerson } from '#server/people/index.ts';
import { bearerOf } from '#server/platform/auth/request-identity.ts';
import type { Change } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query, type Handler } from '#server/platform/handlers.ts';
import { conflict, notFound, Problem } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { notify } from '#server/work/index.ts';
import { dropPasskey, findPasskey, passkeysOf, recordPasskey, resetPasskeys, signerOf } from './keys.ts';
import { migrations } from './tables.ts';

const MOST_PASSKEYS = 10;

/** An admin can issue a token for anyone, so a token must not be able to enrol a passkey in its holder's name. */
function signedInOnly({ operationId, handle }: Handler): Handler {
  return {
    operationId,
    handle(exchange) {
      if (bearerOf(exchange.request) && !exchange.reader.services.options.mock)
        throw new Problem(
          403,
          'sign_in_needed',
          'A passkey is enrolled by a person who has signed in, and not with a token.',
        );
      return handle(exchange);
    },
  };
}

/** Otherwise whoever took over a sign-in could sign with a passkey of their own. */
async function requireAgreement(
  { db, actor }: Change,
  list: PasskeyList,
  credentialId: string,
  assertion?: PasskeyAssertion,
): Promise<void> {
  const challenge = listChallenge(list, actor.id, credentialId);
  if (!assertion || !(await signerOf(db, { principalId: actor.id, assertion, challenge })))
    throw new Problem(
      403,
      'passkey_needed',
      'One of your passkeys must agree to this. If you have lost them, ask an admin to reset them.',
    );
}

async function keyMadeBy(
  { credential_id: id, client_data, attestation }: NewPasskey,
  principal_id: string,
  challenge: string,
): Promise<EnrolledKey> {
  const { verifyRegistrationResponse } = await import('@simplewebauthn/server');
  const { decodeClientDataJSON, decodeAttestationObject } = await import('@simplewebauthn/server/helpers');
  try {
    // Checking a maker's certificate would have the server fetch addresses that the certificate names.
    const statement = decodeAttestationObject(base64urlnopad.decode(attestation).slice()).get('attStmt');
    if (statement.get('x5c') ?? statement.get('response'))
      throw new Error('It came with a maker’s certificate, which was not asked for.');
    const { origin } = decodeClientDataJSON(client_data);
    const rp_id = new URL(origin).hostname;
    const { registrationInfo } = await verifyRegistrationResponse({
      response: {
        id,
        rawId: id,
        type: 'public-key',
        clientExtensionResults: {},
        response: { clientDataJSON: client_data, attestationObject: attestation },
      },
      expectedChallenge: challenge,
      expectedOrigin: origin,
      expectedRPID: rp_id,
    });
    if (registrationInfo?.credential.id !== id) throw new Error('It names another credential than it holds.');
    return {
      principal_id,
      rp_id,
      credential_id: id,
      public_key: base64urlnopad.encode(registrationInfo.credential.publicKey),
    };
  } catch (error) {
    throw new Problem(422, 'bad_passkey', `This passkey cannot be enrolled. ${(error as Error).message}`);
  }
}

const enrol = command('enrolPasskey', async (change, { body }) => {
  const { db, actor, now } = change;
  const list = await passkeysOf(db, actor.id);
  if (list.items.length >= MOST_PASSKEYS)
    conflict('too_many_passkeys', `You have the limit of ${MOST_PASSKEYS} passkeys. Remove one first.`);
  if (list.items.length > 0) await requireAgreement(change, list, body.credential_id, body.assertion);
  const key = await keyMadeBy(body, actor.id, listChallenge(list, actor.id));
  if (await findPasskey(db, 'credential_id', key.credential_id))
    conflict('passkey_known', 'This passkey has been enrolled before.');
  const id = await change.nextId('PK');
  const enrolled_seq = await recordPasskey(change, id, key, 'enrol_passkey');
  await insertRows(db, 'passkeys', { ...key, id, name: body.name.trim(), enrolled_seq, enrolled_at: now });
  return passkeysOf(db, actor.id);
});

const remove = command('removePasskey', async (change, { params: { id }, body }) => {
  const { db, actor } = change;
  const key = await findPasskey(db, 'id', id);
  if (key?.principal_id !== actor.id || key.removed_seq !== null) notFound('passkey of yours named', id);
  await requireAgreement(change, await passkeysOf(db, actor.id), key.credential_id, body.assertion);
  await dropPasskey(change, key, 'remove_passkey');
  return passkeysOf(db, actor.id);
});

const reset = command('resetPasskeys', async (change, { params: { id } }) => {
  const { db, actor } = change;
  if (!(await findPerson(db, 'id', id))) notFound('person', id);
  if (id === actor.id)
    conflict(
      'own_account',
      'Another admin must reset your passkeys, or whoever took over your sign-in could.',
    );
  if ((await passkeysOf(db, id)).items.length === 0) conflict('no_passkeys', 'They have no passkey.');
  await resetPasskeys(change, id);
  await notify(change, {
    to: [id],
    about: `passkeys-${id}`,
    title: `${actor.name} removed your passkeys`,
    text: 'Enrol a new one before you next approve a gate that demands it. If you did not ask for this, tell an auditor.',
    tone: 'warn',
    link: { path: `/control/people/${id}`, label: 'Open your passkeys' },
  });
  return passkeysOf(db, id);
});

export const feature: Feature = {
  migrations,
  handlers: [
    query('listPasskeys', ({ db, actor }, { query: { principal_id = actor.id } }) =>
      passkeysOf(db, principal_id),
    ),
    signedInOnly(enrol),
    remove,
    reset,
  ],
};
