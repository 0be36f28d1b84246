import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { http, queryClient } from '#console/api/client.ts';
import { TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { PasswordField } from './password-field.tsx';

export function PasswordForm({ knownEmail = '' }: { knownEmail?: string }): ReactNode {
  const [email, setEmail] = useState(knownEmail);
  const [password, setPassword] = useState('');
  const signIn = useMutation({
    mutationFn: () => http.POST('/sign-in', { body: { email, password } }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['get', '/me'] }),
  });
  return (
    <Form
      command={signIn}
      onSubmit={signIn.mutate}
      submitLabel="Sign in"
      className="[&_[type=submit]]:mt-1 [&_[type=submit]]:w-full"
    >
      <TextField
        label="E-mail address"
        name="email"
        inputMode="email"
        autoComplete="username"
        required
        autoFocus={!knownEmail}
        value={email}
        onChange={setEmail}
      />
      <PasswordField
        label="Password"
        name="password"
        autoFocus={Boolean(knownEmail)}
        value={password}
        onChange={setPassword}
      />
    </Form>
  );
}
