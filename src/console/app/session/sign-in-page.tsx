import { getRouteApi, Link } from '@tanstack/react-router';
import { useEffect, type ReactNode } from 'react';
import type { OidcFailure } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { Entrance } from './entrance.tsx';
import { SignIn } from './sign-in.tsx';

const route = getRouteApi('/sign-in');

const FAILURES: Record<OidcFailure, string> = {
  provider_unreachable: 'Your sign-in provider did not answer. Try again in a moment.',
  provider_refused:
    'Your sign-in provider did not confirm who you are. Try again, or ask an admin to look at the server’s log.',
  attempt_expired: 'That sign-in took too long, or began in another browser. Try again.',
  no_role: 'You are in no group that has a role here. Ask whoever manages your groups.',
  email_taken: 'Another account here has your e-mail address. Sign in with its password, or ask an admin.',
  account_disabled: 'Your account is disabled. Ask an admin.',
};

/** Where a sign-in through the provider ends when it has failed. */
export function SignInPage(): ReactNode {
  const { failure, next = '/' } = route.useSearch();
  const { isSuccess } = api.useQuery('get', '/me');
  useEffect(() => {
    if (isSuccess) location.replace(document.baseURI + next.replace(/^\/+/, ''));
  }, [isSuccess, next]);
  return <SignIn next={next} notice={Object.entries(FAILURES).find(([code]) => code === failure)?.[1]} />;
}

/** Ends the extra tab that a sign-in in the middle of work has opened. */
export function SignedInPage(): ReactNode {
  useEffect(() => window.close(), []);
  return (
    <Entrance
      title="You can close this tab"
      description="Your work is waiting in the one that you came from."
    >
      <Link to="/" className={buttonClass()}>
        Go to the start
      </Link>
    </Entrance>
  );
}
