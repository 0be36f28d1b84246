import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { Logo } from '../../ui/logo.tsx';
import { Loaded } from '../../ui/states.tsx';
import { personaAddress } from './persona-address.ts';

export function SignIn(): ReactNode {
  const personas = api.useQuery('get', '/mock/personas');
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-5 bg-canvas p-4">
      <Logo />
      <div className="box w-full max-w-md p-5">
        <h1 className="text-lg font-semibold">Who would you like to be?</h1>
        <p className="mt-1 text-muted">
          This is mock data: a made-up insurer, with scripted agents. You can switch at any time.
        </p>
        <Loaded query={personas}>
          {({ items }) => (
            <ul className="-mx-2 mt-3">
              {items.map((persona) => (
                <li key={persona.id}>
                  <a
                    href={personaAddress(persona)}
                    className="flex items-center gap-3 rounded-md px-2 py-1.5 hover:bg-hover"
                  >
                    <Avatar large actor={{ name: persona.name, kind: 'person' }} />
                    <span className="min-w-0 flex-1">
                      <span className="block font-medium">{persona.name}</span>
                      <span className="block text-xs text-muted">{persona.about}</span>
                    </span>
                    <span className="text-xs text-muted">{persona.roles.join(', ')}</span>
                  </a>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      </div>
    </main>
  );
}
