import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { Avatar } from '#console/ui/avatar.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { personaAddress } from './persona-address.ts';

export function PersonaList(): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/mock/personas')}>
      {({ items }) => (
        <ul className="-mx-2">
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
  );
}
