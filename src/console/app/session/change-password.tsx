import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { http } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { Dialog, FormDialog } from '#console/ui/dialog.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { PasswordField } from './password-field.tsx';

export function ChangePassword({ onClose }: { onClose: () => void }): ReactNode {
  const email = useMe().email ?? '';
  const [password, setPassword] = useState('');
  const [new_password, setNewPassword] = useState('');
  const change = useMutation({
    mutationFn: () => http.POST('/sign-in', { body: { email, password, new_password } }),
  });
  const title = 'Change your password';
  return change.isSuccess ? (
    <Dialog title={title} onClose={onClose}>
      <Notice tone="ok">Your password is changed, and you are signed out everywhere else.</Notice>
    </Dialog>
  ) : (
    <FormDialog
      title={title}
      description="This signs you out everywhere else."
      submitLabel="Change the password"
      command={change}
      onSubmit={change.mutate}
      onClose={onClose}
    >
      <input hidden readOnly autoComplete="username" value={email} />
      <PasswordField
        label="Current password"
        name="password"
        autoFocus
        value={password}
        onChange={setPassword}
      />
      <PasswordField
        label="New password"
        name="new_password"
        isNew
        value={new_password}
        onChange={setNewPassword}
      />
    </FormDialog>
  );
}
