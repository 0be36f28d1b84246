import { Clock, Fingerprint, KeyRound, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Account } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Status, type Look } from '#console/ui/badge.tsx';

const LOOKS: Record<Account['method'], Look> = {
  password: { label: 'Password', icon: KeyRound },
  oidc: { label: 'Single sign-on', icon: Fingerprint },
  invitation: { label: 'Invited', icon: Clock, tone: 'accent' },
  reset: { label: 'Reset link issued', icon: Clock, tone: 'accent' },
  none: { label: 'No password' },
};

export function useAccount(personId: string): Account | undefined {
  return api.useQuery('get', '/control/accounts').data?.items.find(({ id }) => id === personId);
}

export function SignInMethod({ personId }: { personId: string }): ReactNode {
  const account = useAccount(personId);
  if (!account) return null;
  const isExpired = account.link_expires_at !== null && Date.parse(account.link_expires_at) < Date.now();
  return isExpired ? (
    <Status label="Link expired" icon={TriangleAlert} tone="warn" />
  ) : (
    <Status {...LOOKS[account.method]} />
  );
}
