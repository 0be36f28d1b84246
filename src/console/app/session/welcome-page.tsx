import { useMutation } from '@tanstack/react-query';
import { Link, useLocation } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { ApiError } from '#core/service/api-error.ts';
import type { LinkPurpose } from '#generated/api.ts';
import { api, http } from '#console/api/client.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Entrance } from './entrance.tsx';
import { PasswordField } from './password-field.tsx';

const WORDS: Record<LinkPurpose, { title: string; description: string; submit: string }> = {
  setup: {
    title: 'Set up Countersign',
    description: 'You will be the first admin, and can invite everyone else.',
    submit: 'Create the admin account',
  },
  invitation: {
    title: 'Welcome to Countersign',
    description: 'Choose a password to finish your account.',
    submit: 'Set the password and sign in',
  },
  reset: {
    title: 'Choose a new password',
    description: 'Your old one no longer works.',
    submit: 'Set the password and sign in',
  },
};

interface WelcomeProps {
  token: string;
  purpose: LinkPurpose;
  email: string | null;
}

function Welcome({ token, purpose, email: invited }: WelcomeProps): ReactNode {
  const [name, setName] = useState('');
  const [email, setEmail] = useState(invited ?? '');
  const [password, setPassword] = useState('');
  const isSetup = purpose === 'setup';
  const accept = useMutation({
    mutationFn: () =>
      http.POST('/sign-in/link/accept', {
        body: { token, password, first_admin: isSetup ? { name, email } : undefined },
      }),
    // A full load: it takes the link out of the history, and forgets whoever was signed in before.
    onSuccess: () => location.replace(document.baseURI + (isSetup ? 'first-steps' : '')),
  });
  const { submit, ...heading } = WORDS[purpose];
  return (
    <Entrance {...heading}>
      <Form
        command={accept}
        onSubmit={accept.mutate}
        submitLabel={submit}
        className="[&_[type=submit]]:mt-1 [&_[type=submit]]:w-full"
      >
        {isSetup && (
          <TextField
            label="Your name"
            name="first_admin/name"
            autoComplete="name"
            required
            autoFocus
            value={name}
            onChange={setName}
          />
        )}
        <TextField
          label="E-mail address"
          name="first_admin/email"
          inputMode="email"
          autoComplete="username"
          required
          readOnly={!isSetup}
          value={email}
          onChange={setEmail}
        />
        <PasswordField
          label="Password"
          name="password"
          isNew
          autoFocus={!isSetup}
          value={password}
          onChange={setPassword}
        />
      </Form>
    </Entrance>
  );
}

export function WelcomePage(): ReactNode {
  const token = useLocation({ select: ({ hash }) => hash });
  const link = api.useQuery('post', '/sign-in/link', { body: { token } }, { staleTime: Infinity });
  if (link.error instanceof ApiError && [400, 410].includes(link.error.status)) {
    return (
      <Entrance
        title="This link does not work"
        description="It has been used, has expired, or was not copied whole. If you have chosen a password, sign in. If not, ask an admin for a new link."
      >
        <Link to="/" className={buttonClass({ variant: 'primary' })}>
          Go to sign-in
        </Link>
      </Entrance>
    );
  }
  return (
    <Loaded query={link}>
      {({ purpose, email }) => <Welcome key={token} {...{ token, purpose, email }} />}
    </Loaded>
  );
}
