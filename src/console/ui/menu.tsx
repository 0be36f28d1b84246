import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { buttonClass, type ButtonLook } from './button.tsx';
import { lazyOverlay } from './lazy-component.tsx';
import type { MenuEntry, MenuFocus } from './menu-popover.tsx';

const load = (): Promise<typeof import('./menu-popover.tsx')> => import('./menu-popover.tsx');
const MenuPopover = lazyOverlay(load, 'MenuPopover');
// If this fails, opening the menu says so.
const loadAhead = (): void => void load().catch(() => undefined);

interface MenuProps extends ButtonLook {
  /** The accessible name of the button. */
  label: string;
  items: MenuEntry[];
  /** What the button shows. */
  children: ReactNode;
}

/** A button that opens a menu. The menu's code is large, and is fetched as the pointer or the focus arrives. */
export function Menu({ label, items, children, ...look }: MenuProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const [focus, setFocus] = useState<MenuFocus>();
  function openByArrow(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    setFocus(event.key === 'ArrowDown' ? 'first' : 'last');
  }
  return (
    <>
      <button
        ref={button}
        type="button"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={focus !== undefined}
        onPointerEnter={loadAhead}
        onFocus={loadAhead}
        onKeyDown={openByArrow}
        // A key makes a click with no count.
        onClick={({ detail }) => setFocus(detail === 0 ? 'first' : true)}
        className={buttonClass(look)}
      >
        {children}
      </button>
      {focus && <MenuPopover {...{ label, button, items, focus }} onClose={() => setFocus(undefined)} />}
    </>
  );
}
