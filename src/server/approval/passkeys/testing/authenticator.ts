import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { decisionChallenge, listChallenge } from '#core/proof/passkey.ts';

const sha = (data) => createHash('sha256').update(data).digest();
const [PRESENT, VERIFIED, HAS_KEY] = [1, 4, 64];

/** A passkey in software, for the persona whose client is given. The browser tests use Chromium's own. */
export function passkeyFor(client, principalId) {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const id = randomBytes(16);
  const credential_id = id.toString('base64url');
  const dataOf = (flags) => Buffer.concat([sha('console.example'), Buffer.of(flags, 0, 0, 0, 0)]);
  const clientData = (type, challenge, origin = 'https://console.example') =>
    Buffer.from(JSON.stringify({ type, challenge, origin }));

  function assert(challenge, { flags = PRESENT | VERIFIED, origin } = {}) {
    const [data, client] = [dataOf(flags), clientData('webauthn.get', challenge, origin)];
    const signature = sign('sha256', Buffer.concat([data, sha(client)]), privateKey);
    const [client_data, authenticator_data] = [client, data].map((bytes) => bytes.toString('base64url'));
    return { credential_id, client_data, authenticator_data, signature: signature.toString('base64url') };
  }
  const agreeTo = async (other) =>
    assert(listChallenge(await client.read('/passkeys'), principalId, other.credential_id));
  return {
    credential_id,
    agreeTo,
    async enrol(earlier) {
      const { x, y } = publicKey.export({ format: 'jwk' });
      const point = [x, y].map((part) => new Uint8Array(Buffer.from(part, 'base64url')));
      const key = isoCBOR.encode(
        new Map([
          [1, 2],
          [3, -7],
          [-1, 1],
          [-2, point[0]],
          [-3, point[1]],
        ]),
      );
      const authData = new Uint8Array(
        Buffer.concat([
          dataOf(PRESENT | VERIFIED | HAS_KEY),
          Buffer.alloc(16),
          Buffer.of(0, id.length),
          id,
          key,
        ]),
      );
      const attestation = isoCBOR.encode(
        new Map([
          ['fmt', 'none'],
          ['attStmt', new Map()],
          ['authData', authData],
        ]),
      );
      return client.post('/passkeys', {
        name: 'Laptop',
        credential_id,
        client_data: clientData(
          'webauthn.create',
          listChallenge(await client.read('/passkeys'), principalId),
        ).toString('base64url'),
        attestation: Buffer.from(attestation).toString('base64url'),
        assertion: await earlier?.agreeTo({ credential_id }),
      });
    },
    sign: async ({ id: gateId, artefact_hash }, decision = 'approve', options = {}) =>
      assert(
        decisionChallenge((await client.read('/passkeys')).origin, gateId, decision, artefact_hash),
        options,
      ),
  };
}
