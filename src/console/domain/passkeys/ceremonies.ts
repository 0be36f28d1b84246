// What the browser asks of a person's device. It is loaded only when a passkey is used.
import { startAuthentication, startRegistration } from '@simplewebauthn/browser';
import { listChallenge } from '#core/proof/passkey.ts';
import type { Me, NewPasskey, PasskeyAssertion, PasskeyList } from '#generated/api.ts';

/** ES256, EdDSA and RS256, by their numbers in COSE. */
const ALGORITHMS = [-7, -8, -257];

const credentialsIn = ({ items }: PasskeyList): { id: string; type: 'public-key' }[] =>
  items.map(({ credential_id: id }) => ({ id, type: 'public-key' }));

/** A browser gives one error for every cause, so that a page cannot learn which passkeys a device has. */
function inWords(cause: Error): never {
  if (cause.name === 'NotAllowedError')
    throw new Error('No passkey was used, so nothing was sent. Try again when you are ready.', { cause });
  if (cause.name === 'InvalidStateError')
    throw new Error('This device already holds one of your passkeys.', { cause });
  throw cause;
}

export async function sign(list: PasskeyList, challenge: string): Promise<PasskeyAssertion> {
  const optionsJSON = {
    challenge,
    allowCredentials: credentialsIn(list),
    userVerification: 'required',
  } as const;
  const { id, response } = await startAuthentication({ optionsJSON }).catch(inWords);
  const { clientDataJSON: client_data, authenticatorData: authenticator_data, signature } = response;
  return { credential_id: id, client_data, authenticator_data, signature };
}

export const agreeTo = (list: PasskeyList, me: Me, credentialId: string): Promise<PasskeyAssertion> =>
  sign(list, listChallenge(list, me.id, credentialId));

export async function makePasskey(list: PasskeyList, me: Me): Promise<Omit<NewPasskey, 'name'>> {
  const challenge = listChallenge(list, me.id);
  const { id, response } = await startRegistration({
    optionsJSON: {
      challenge,
      rp: { name: 'Countersign' },
      // A device replaces a passkey that has the same user id, so each gets one of its own.
      user: { id: challenge, name: me.email ?? me.name, displayName: me.name },
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ alg, type: 'public-key' })),
      excludeCredentials: credentialsIn(list),
      authenticatorSelection: { residentKey: 'preferred', userVerification: 'required' },
      attestation: 'none',
    },
  }).catch(inWords);
  return { credential_id: id, client_data: response.clientDataJSON, attestation: response.attestationObject };
}
