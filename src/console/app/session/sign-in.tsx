import { useLocation } from '@tanstack/react-router';
import { Fingerprint } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api, API_URL } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Entrance } from './entrance.tsx';
import { PasswordForm } from './password-form.tsx';
import { PersonaList } from './persona-list.tsx';

function ProviderLink({ name, next, target }: { name: string; next: string; target?: string }): ReactNode {
  return (
    <a
      href={`${API_URL}/sign-in/oidc?${new URLSearchParams({ next })}`}
      target={target}
      className={buttonClass()}
    >
      <Fingerprint aria-hidden className="size-3.5" />
      Continue with {name}
    </a>
  );
}

/** Stands in for the page that was asked for, so that its address is still there afterwards. */
export function SignIn({ next, notice }: { next?: string; notice?: string }): ReactNode {
  const here = useLocation({ select: ({ pathname, searchStr }) => pathname + searchStr });
  const [wantsAccount, setWantsAccount] = useState(notice !== undefined);
  return (
    <Loaded query={api.useQuery('get', '/installation')}>
      {({ mock, has_admin, oidc_provider }) =>
        mock && !wantsAccount ? (
          <Entrance
            title="Who would you like to be?"
            description="This is mock data: a made-up insurer, with scripted agents. You can switch at any time."
          >
            <PersonaList />
            <button type="button" onClick={() => setWantsAccount(true)} className="link self-start py-0.5">
              Sign in with an account instead
            </button>
          </Entrance>
        ) : (
          <Entrance title="Sign in">
            {notice && <Notice tone="bad">{notice}</Notice>}
            {!has_admin && (
              <Notice tone="accent" title="There is no admin yet">
                Open the one-time link that <code>countersign serve</code> printed when it started.
              </Notice>
            )}
            {oidc_provider && (
              <>
                <ProviderLink name={oidc_provider} next={next ?? here} />
                <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
                  or
                </p>
              </>
            )}
            <PasswordForm />
            <p className="text-xs text-muted">
              No account, or forgotten your password? Ask an admin for a link.
            </p>
          </Entrance>
        )
      }
    </Loaded>
  );
}

/** Opens over the page. The provider gets a tab of its own, so that this one keeps all that is in it. */
export function SignInAgain(): ReactNode {
  const me = useMe();
  const provider = api.useQuery('get', '/installation').data?.oidc_provider;
  return (
    <Dialog
      title="Your sign-in has ended"
      description="Sign in again to carry on. What you typed is still here."
    >
      <div className="flex flex-col gap-4">
        {me.has_password ? (
          <PasswordForm knownEmail={me.email ?? ''} />
        ) : provider ? (
          <ProviderLink name={provider} next="/signed-in" target="_blank" />
        ) : (
          me.mock && <PersonaList />
        )}
        <a href={new URL('sign-in', document.baseURI).href} className="link self-start py-0.5 text-xs">
          Sign in as someone else
        </a>
      </div>
    </Dialog>
  );
}
