import { ChevronDown, Monitor, Moon, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { labelOf } from '../../../core/words.ts';
import { api } from '../../api/client.ts';
import { useMe } from '../../api/me.ts';
import { Avatar } from '../../ui/avatar.tsx';
import { applyScheme, chosenScheme, type ColorScheme } from '../../ui/color-scheme.ts';
import { Menu, MenuItem, MenuSection } from '../../ui/menu.tsx';
import { personaAddress } from './persona-address.ts';

const SCHEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export function UserMenu(): ReactNode {
  const me = useMe();
  const personas = api.useQuery('get', '/mock/personas', {}, { enabled: me.mock, staleTime: Infinity });
  const [scheme, setScheme] = useState(chosenScheme);
  const choose = (next: ColorScheme): void => {
    applyScheme(next);
    setScheme(next);
  };
  const trigger = (
    <>
      <Avatar actor={me} />
      <span className="max-w-40 truncate text-ink max-md:hidden">{me.name}</span>
      <ChevronDown aria-hidden className="size-3" />
    </>
  );
  return (
    <Menu label={`${me.name}: account`} variant="quiet" size="sm" trigger={trigger}>
      {personas.data && (
        <MenuSection title="Switch persona">
          {personas.data.items.map((persona) => (
            <MenuItem
              key={persona.id}
              label={persona.name}
              hint={persona.roles.join(', ')}
              isCurrent={persona.id === me.id}
              onAction={() => location.assign(personaAddress(persona))}
            />
          ))}
        </MenuSection>
      )}
      <MenuSection title="Appearance">
        {(['system', 'light', 'dark'] as const).map((each) => (
          <MenuItem
            key={each}
            label={labelOf(each)}
            icon={SCHEME_ICONS[each]}
            isCurrent={each === scheme}
            onAction={() => choose(each)}
          />
        ))}
      </MenuSection>
    </Menu>
  );
}
