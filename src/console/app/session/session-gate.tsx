import { useEffect, useState, type ReactNode } from 'react';
import { ApiError } from '#core/service/api-error.ts';
import { api, queryClient } from '#console/api/client.ts';
import { useHubState } from '#console/api/hub.ts';
import { MeContext } from '#console/api/me.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Loaded } from '#console/ui/states.tsx';

const SignIn = lazyComponent(() => import('./sign-in.tsx'), 'SignIn');
const SignInAgain = lazyComponent(() => import('./sign-in.tsx'), 'SignInAgain');

const WATCH_MS = 2000;

/** Shows its children to someone signed in. If that ends, they stay mounted under the sign-in, so nothing typed is lost. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  // The hub drops a session that has ended, and stays down until one begins, in this tab or in another.
  const isHubDown = useHubState() === 'reconnecting';
  const me = api.useQuery('get', '/me', undefined, { refetchInterval: isHubDown && WATCH_MS });

  // Remembered, because the query forgets its error while it reads again.
  const [wasSignedOut, setSignedOut] = useState(false);
  const isSignedOut =
    !me.isSuccess && (wasSignedOut || (me.error instanceof ApiError && me.error.status === 401));
  if (isSignedOut !== wasSignedOut) setSignedOut(isSignedOut);

  const [firstId, setFirstId] = useState(me.data?.id);
  if (me.data && !firstId) setFirstId(me.data.id);
  const isSomeoneElse = firstId !== undefined && firstId !== me.data?.id;

  useEffect(() => {
    // Nothing that one person read or typed may carry over to the next.
    if (isSomeoneElse) location.reload();
    else if (!isSignedOut)
      void queryClient.invalidateQueries({ predicate: ({ state }) => state.status === 'error' });
  }, [isSomeoneElse, isSignedOut]);

  if (isSomeoneElse) return null;
  if (isSignedOut && !me.data) return <SignIn />;
  return (
    <Loaded query={me}>
      {(data) => (
        <MeContext value={data}>
          {children}
          {isSignedOut && <SignInAgain />}
        </MeContext>
      )}
    </Loaded>
  );
}
