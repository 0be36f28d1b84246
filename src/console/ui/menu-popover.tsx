import { clsx } from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode, RefObject } from 'react';
import { Header, Menu, MenuItem, MenuSection, Popover } from 'react-aria-components';

interface Choice {
  label: string;
  onAction: () => void;
  icon?: LucideIcon;
  hint?: string;
  isCurrent?: boolean;
  disabledReason?: string;
}

/** A choice, or a titled section of them. What is false or absent is left out. */
export type MenuEntry = Choice | { title: string; items: MenuEntry[] } | false | null | undefined;

function Item({ label, onAction, icon: Icon, hint, isCurrent, disabledReason }: Choice): ReactNode {
  return (
    <MenuItem
      textValue={label}
      onAction={onAction}
      isDisabled={Boolean(disabledReason)}
      className={clsx(
        'flex items-center gap-2 rounded-md px-2 py-1.5 outline-none data-focused:bg-hover',
        disabledReason ? 'text-muted' : 'cursor-pointer',
      )}
    >
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />}
      <span className="flex-1">
        {label}
        {disabledReason && <span className="block max-w-64 text-xs">{disabledReason}</span>}
      </span>
      {hint && <span className="pl-4 text-xs text-muted">{hint}</span>}
      {isCurrent !== undefined && (
        <Check
          aria-label="Current"
          className={clsx('size-3.5 shrink-0 text-accent', !isCurrent && 'invisible')}
        />
      )}
    </MenuItem>
  );
}

function draw(entry: MenuEntry): ReactNode {
  if (!entry) return null;
  if ('label' in entry) return <Item key={entry.label} {...entry} />;
  return (
    <MenuSection key={entry.title} className="not-first:mt-1 not-first:border-t not-first:pt-1">
      <Header className="px-2 py-1 text-xs font-medium text-muted">{entry.title}</Header>
      {entry.items.map(draw)}
    </MenuSection>
  );
}

/** The item that has the focus on opening. True gives it to the menu itself. */
export type MenuFocus = 'first' | 'last' | true;

interface MenuPopoverProps {
  label: string;
  button: RefObject<HTMLButtonElement | null>;
  items: MenuEntry[];
  focus: MenuFocus;
  onClose: () => void;
}

export function MenuPopover({ label, button, items, focus, onClose }: MenuPopoverProps): ReactNode {
  return (
    <Popover
      isOpen
      onOpenChange={onClose}
      triggerRef={button}
      aria-label={label}
      placement="bottom end"
      offset={4}
      className="max-w-[calc(100vw-1.5rem)] min-w-48 overflow-y-auto rounded-lg border bg-raised shadow-pop"
    >
      <Menu aria-label={label} autoFocus={focus} onClose={onClose} className="p-1 outline-none">
        {items.map(draw)}
      </Menu>
    </Popover>
  );
}
