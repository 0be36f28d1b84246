import { useNavigate } from '@tanstack/react-router';
import { ChevronDown, Fingerprint, KeyRound, LogOut, Mail, Monitor, Moon, Plane, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { Avatar } from '#console/ui/avatar.tsx';
import { applyScheme, chosenScheme, type ColorScheme } from '#console/ui/color-scheme.ts';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { Menu } from '#console/ui/menu.tsx';
import { labelOf } from '#core/text/words.ts';
import { personaAddress } from './persona-address.ts';

const ChangePassword = lazyOverlay(() => import('./change-password.tsx'), 'ChangePassword');
const MailDialog = lazyOverlay(() => import('./mail-dialog.tsx'), 'MailDialog');
const StandInDialog = lazyOverlay(() => import('./stand-in-dialog.tsx'), 'StandInDialog');
const SignOut = lazyOverlay(() => import('./sign-out.tsx'), 'SignOut');

const SCHEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export function UserMenu(): ReactNode {
  const me = useMe();
  const navigate = useNavigate();
  const personas = api.useQuery('get', '/mock/personas', {}, { enabled: me.mock, staleTime: Infinity });
  const [scheme, setScheme] = useState(chosenScheme);
  const [task, setTask] = useState<'change password' | 'mail' | 'stand-in' | 'sign out'>();
  const close = (): void => setTask(undefined);
  const choose = (next: ColorScheme): void => {
    applyScheme(next);
    setScheme(next);
  };
  const items = [
    personas.data && {
      title: 'Switch persona',
      items: personas.data.items.map((persona) => ({
        label: persona.name,
        hint: persona.roles.join(', '),
        isCurrent: persona.id === me.id,
        onAction: () => location.assign(personaAddress(persona)),
      })),
    },
    {
      title: 'Appearance',
      items: (['system', 'light', 'dark'] as const).map((each) => ({
        label: labelOf(each),
        icon: SCHEME_ICONS[each],
        isCurrent: each === scheme,
        onAction: () => choose(each),
      })),
    },
    {
      title: me.email ?? me.name,
      items: [
        me.has_password && {
          label: 'Change password',
          icon: KeyRound,
          onAction: () => setTask('change password'),
        },
        !me.customer && {
          label: 'Passkeys',
          icon: Fingerprint,
          onAction: () => void navigate({ to: '/control/people/$id', params: { id: me.id } }),
        },
        me.mail && { label: 'E-mail', icon: Mail, onAction: () => setTask('mail') },
        me.roles.includes('approver') && {
          label: 'Stand-in',
          icon: Plane,
          onAction: () => setTask('stand-in'),
        },
        { label: 'Sign out', icon: LogOut, onAction: () => setTask('sign out') },
      ],
    },
  ];
  return (
    <>
      <Menu label={`${me.name}: account`} variant="quiet" size="sm" items={items}>
        <Avatar actor={me} />
        <span className="max-w-40 truncate text-ink max-md:hidden">{me.name}</span>
        <ChevronDown aria-hidden className="size-3" />
      </Menu>
      {task === 'change password' && <ChangePassword onClose={close} />}
      {task === 'mail' && <MailDialog onClose={close} />}
      {task === 'stand-in' && <StandInDialog onClose={close} />}
      {task === 'sign out' && <SignOut onClose={close} />}
    </>
  );
}
