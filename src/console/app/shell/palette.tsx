import { useNavigate } from '@tanstack/react-router';
import { Archive, Search } from 'lucide-react';
import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import { Badge } from '#console/ui/badge.tsx';
import { Highlighted } from '#console/ui/highlighted.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { useDestinations, type Destination } from './use-destinations.ts';

function Result({ icon: Icon, label, excerpt, retired, hint, q }: Destination & { q: string }): ReactNode {
  return (
    <>
      <Icon aria-hidden className="h-lh w-4 shrink-0 self-start text-muted" />
      <span className="min-w-0 flex-1">
        <span className="line-clamp-2 wrap-anywhere">
          <Highlighted text={excerpt || label} search={q} />
        </span>
        {excerpt && (
          <span className="block truncate text-xs text-muted">
            <Text>{label}</Text>
          </span>
        )}
      </span>
      {retired && <Badge icon={Archive} label="Retired" />}
      <Id>{hint}</Id>
    </>
  );
}

/** The browser's own dialog. The kit's is fetched when needed, and what is typed right after Ctrl+K would be lost. */
function Frame({ onClose, children }: { onClose: () => void; children: ReactNode }): ReactNode {
  const frame = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = frame.current;
    dialog?.showModal();
    // Closing gives the focus back.
    return () => dialog?.close();
  }, []);
  return createPortal(
    <dialog
      ref={frame}
      aria-label="Search"
      // Or one of the kit's dialogs, open beneath it, would take the focus back.
      data-react-aria-top-layer
      onCancel={onClose}
      onClick={({ target }) => target === frame.current && onClose()}
      className="mx-auto mt-3 w-[calc(100%-1.5rem)] max-w-lg rounded-xl border bg-raised text-ink shadow-pop outline-none backdrop:bg-scrim sm:mt-[12vh]"
    >
      {children}
    </dialog>,
    document.body,
  );
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const listId = useId();
  const [typed, setTyped] = useState('');
  const [position, setPosition] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const q = typed.trim();
  const { destinations, isStale, emptyText, showMore } = useDestinations(q);
  const options = [
    ...destinations.map((each) => <Result {...each} q={q} />),
    ...(showMore ? [<span className="pl-6.5 text-muted">More results</span>] : []),
  ];
  const active = Math.min(position, options.length - 1);

  function choose(index: number): void {
    const destination = destinations[index];
    if (!destination) return showMore?.();
    onClose();
    void navigate({ to: destination.to, search: destination.search });
  }

  // Enter can come before the results do, and must not open what an earlier keystroke found.
  useEffect(() => {
    if (isEntered && !isStale && destinations.length > 0) choose(0);
  });
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [listId, active]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: options.length - 1, Enter: 0 }[event.key];
    // While a word is being composed, as in Japanese, these keys belong to the input method.
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (event.key !== 'Enter') setPosition((active + step) % options.length || 0);
    else if (isStale) setEntered(true);
    else choose(active);
  }

  return (
    <Frame onClose={onClose}>
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search aria-hidden className="size-4 text-muted" />
        <input
          role="combobox"
          aria-label="Search"
          aria-expanded={destinations.length > 0}
          aria-controls={listId}
          aria-activedescendant={active < 0 ? undefined : `${listId}-${active}`}
          placeholder="Search cases, cards, gates and more, or type an id"
          maxLength={200}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setPosition(0);
            setEntered(false);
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
        className="max-h-[60vh] scroll-py-1.5 overflow-y-auto p-1.5"
      >
        {options.map((option, index) => (
          <div
            key={index}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => choose(index)}
            onPointerMove={() => setPosition(index)}
            className="flex cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-2 aria-selected:bg-hover"
          >
            {option}
          </div>
        ))}
      </div>
      {destinations.length === 0 && (
        <p role="status" className="p-6 text-center text-muted">
          {emptyText}
        </p>
      )}
    </Frame>
  );
}
