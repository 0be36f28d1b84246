import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { http } from '#console/api/client.ts';
import { FormDialog } from '#console/ui/dialog.tsx';

/** Signs out as soon as it is drawn, and shows itself only if that fails. */
export function SignOut({ onClose }: { onClose: () => void }): ReactNode {
  const signOut = useMutation({
    mutationFn: () => http.POST('/sign-out'),
    onSuccess: () => location.assign(document.baseURI),
  });
  const { mutate, isError } = signOut;
  useEffect(() => mutate(), [mutate]);
  return (
    isError && (
      <FormDialog
        title="You are still signed in"
        submitLabel="Sign out"
        command={signOut}
        onSubmit={mutate}
        onClose={onClose}
      />
    )
  );
}
