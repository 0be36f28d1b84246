import { createHmac, randomBytes } from 'node:crypto';

const PREFIX = 'whsec_';

export function newSigningSecret(): string {
  return PREFIX + randomBytes(32).toString('base64');
}

/** Standard Webhooks' libraries read a secret with no prefix as base64. Receivers that follow our first release read it as text. */
function keysOf(secret: string, alsoAsBase64: boolean): (string | Buffer)[] {
  if (secret.startsWith(PREFIX)) return [Buffer.from(secret.slice(PREFIX.length), 'base64')];
  return alsoAsBase64 && /^[A-Za-z0-9+/]+={0,2}$/.test(secret)
    ? [secret, Buffer.from(secret, 'base64')]
    : [secret];
}

/** The headers of the Standard Webhooks specification, so that its libraries can check a delivery. */
export function signedHeaders(
  secret: string,
  { id, at, body, alsoAsBase64 }: { id: string; at: string; body: string; alsoAsBase64: boolean },
): Record<string, string> {
  const timestamp = String(Math.floor(Date.parse(at) / 1000));
  const signatures = keysOf(secret, alsoAsBase64).map(
    (key) => `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
  );
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signatures.join(' ') };
}
