import { keepPreviousData } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Search, type LucideIcon } from 'lucide-react';
import { useDeferredValue, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Dialog } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { Overlay } from '../../ui/dialog.tsx';
import { explain } from '../../ui/notice.tsx';
import { Id, Text } from '../../ui/text.tsx';
import { useWorkspaces } from './use-workspaces.ts';

interface Destination {
  to: string;
  label: string;
  icon: LucideIcon;
  hint: string;
}

const MOST_HITS = 12;

function useDestinations(q: string): { destinations: Destination[]; emptyText: string } {
  const workspaces = useWorkspaces();
  const search = api.useQuery(
    'get',
    '/search',
    { params: { query: { q, limit: MOST_HITS } } },
    { enabled: q !== '', placeholderData: keepPreviousData },
  );
  const pages = workspaces
    .filter(({ label }) => label.toLowerCase().startsWith(q.toLowerCase()))
    .map((page) => ({ ...page, hint: `g ${page.key}` }));
  const hits = (q === '' ? [] : (search.data?.items ?? [])).flatMap(({ kind, id, title }) => {
    const home = workspaces.find(({ finds }) => finds === kind);
    return home
      ? { to: `${home.to}/${encodeURIComponent(id)}`, label: title, icon: home.icon, hint: id }
      : [];
  });
  const isTypedId = ({ hint }: Destination): number => Number(hint.toLowerCase() === q.toLowerCase());
  return {
    destinations: [...pages, ...hits.sort((a, b) => isTypedId(b) - isTypedId(a))],
    emptyText: search.error ? explain(search.error) : search.isFetching ? 'Searching…' : 'Nothing matches.',
  };
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const listId = useId();
  const [typed, setTyped] = useState('');
  const [position, setPosition] = useState(0);
  const { destinations, emptyText } = useDestinations(useDeferredValue(typed.trim()));
  const active = Math.min(position, destinations.length - 1);

  function go(destination: Destination | undefined): void {
    if (!destination) return;
    onClose();
    void navigate({ to: destination.to });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: destinations.length - 1, Enter: 0 }[event.key];
    if (step === undefined || destinations.length === 0) return;
    event.preventDefault();
    if (event.key === 'Enter') go(destinations[active]);
    else setPosition((active + step) % destinations.length);
  }

  return (
    <Overlay onClose={onClose}>
      <Dialog aria-label="Search" className="outline-none">
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search aria-hidden className="size-4 text-muted" />
          <input
            autoFocus
            role="combobox"
            aria-label="Search"
            aria-expanded={destinations.length > 0}
            aria-controls={listId}
            aria-activedescendant={active < 0 ? undefined : `${listId}-${active}`}
            placeholder="Search cases, gates and more"
            maxLength={200}
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
              setPosition(0);
            }}
            onKeyDown={onKeyDown}
            className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
          />
        </div>
        <div
          id={listId}
          role="listbox"
          aria-label="Results"
          hidden={destinations.length === 0}
          className="p-1.5"
        >
          {destinations.map((destination, index) => (
            <div
              key={destination.to}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === active}
              onClick={() => go(destination)}
              onPointerMove={() => setPosition(index)}
              className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover"
            >
              <destination.icon aria-hidden className="size-4 shrink-0 text-muted" />
              <span className="flex-1 truncate">
                <Text>{destination.label}</Text>
              </span>
              <Id>{destination.hint}</Id>
            </div>
          ))}
        </div>
        {destinations.length === 0 && (
          <p role="status" className="p-6 text-center text-muted">
            {emptyText}
          </p>
        )}
      </Dialog>
    </Overlay>
  );
}
