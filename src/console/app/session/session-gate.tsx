import type { ReactNode } from 'react';
import { ApiError } from '../../../core/api-error.ts';
import { api } from '../../api/client.ts';
import { MeContext } from '../../api/me.ts';
import { lazyComponent } from '../../ui/lazy-component.tsx';
import { Loaded } from '../../ui/states.tsx';

const SignIn = lazyComponent(() => import('./sign-in.tsx'), 'SignIn');

/** Shows its children to someone signed in. If that ends, they stay mounted under the sign-in, so nothing typed is lost. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const me = api.useQuery('get', '/me');
  const isSignedOut = me.error instanceof ApiError && me.error.status === 401;
  return (
    <>
      {(me.data ?? !isSignedOut) && (
        <Loaded query={me}>{(data) => <MeContext value={data}>{children}</MeContext>}</Loaded>
      )}
      {isSignedOut && <SignIn />}
    </>
  );
}
