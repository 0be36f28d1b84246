import { base64urlnopad } from '@scure/base';
import type { PasskeyAssertion } from '#generated/api.ts';
import type { EnrolledKey } from './passkey.ts';

/** Whether this key signed this challenge, for a page of its own host, after the device had checked its user. */
export async function isSignedBy(
  key: EnrolledKey,
  assertion: PasskeyAssertion,
  challenge: string,
): Promise<boolean> {
  if (!('subtle' in crypto))
    throw new Error(
      'A browser checks a passkey’s signature only on HTTPS or localhost. Use countersign proof verify.',
    );
  const [{ verifyAuthenticationResponse }, { decodeClientDataJSON }] = await Promise.all([
    import('@simplewebauthn/server'),
    import('@simplewebauthn/server/helpers'),
  ]);
  const { credential_id: id, client_data, authenticator_data, signature } = assertion;
  try {
    const { origin } = decodeClientDataJSON(client_data);
    const { verified } = await verifyAuthenticationResponse({
      response: {
        id,
        rawId: id,
        type: 'public-key',
        clientExtensionResults: {},
        response: { clientDataJSON: client_data, authenticatorData: authenticator_data, signature },
      },
      // No counter is needed against a replay, since a challenge names one decision.
      credential: { id, publicKey: base64urlnopad.decode(key.public_key).slice(), counter: 0 },
      expectedChallenge: challenge,
      expectedOrigin: origin,
      expectedRPID: key.rp_id,
    });
    return verified && id === key.credential_id && new URL(origin).hostname === key.rp_id;
  } catch {
    return false;
  }
}
