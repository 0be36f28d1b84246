import { useMutation } from '@tanstack/react-query';
import { decisionChallenge } from '#core/proof/passkey.ts';
import type { Gate, PasskeyAssertion } from '#generated/api.ts';
import { api } from '#console/api/client.ts';

/** Why no passkey can be used at this page's address. */
export function obstacleToPasskeys(): string | undefined {
  if (!isSecureContext) return 'A browser offers passkeys only on HTTPS or localhost.';
  if (/^[\d.]+$|^\[/.test(location.hostname))
    return `A passkey needs a host name, and ${location.hostname} is a number. Open the console by its name, or at localhost.`;
  return 'PublicKeyCredential' in window ? undefined : 'This browser has no passkeys.';
}

interface Signing {
  /** Undefined if the person did not sign. `error` then says why. */
  sign: (hash: string) => Promise<PasskeyAssertion | undefined>;
  isPending: boolean;
  error: Error | null;
  obstacle?: string;
  hasNone: boolean;
}

/** Signs the approval of a gate that demands it, over the hash that this browser computed. */
export function useSigning({ id, needs_passkey, state }: Gate): Signing {
  const { data: list } = api.useQuery(
    'get',
    '/passkeys',
    {},
    { enabled: needs_passkey === true && state === 'open' },
  );
  const { mutateAsync, isPending, error } = useMutation({
    mutationFn: async (hash: string) =>
      list &&
      (await import('./ceremonies.ts')).sign(list, decisionChallenge(list.origin, id, 'approve', hash)),
  });
  const hasNone = needs_passkey === true && list?.items.length === 0;
  const lack = hasNone
    ? 'Approving this takes a passkey, and you have none yet.'
    : list
      ? undefined
      : 'Your passkeys are being read.';
  return {
    sign: (hash) => mutateAsync(hash).catch(() => undefined),
    isPending,
    error,
    hasNone,
    obstacle: needs_passkey && (obstacleToPasskeys() ?? lack),
  };
}
