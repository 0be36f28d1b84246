import { clsx } from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  Header,
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuSection as AriaMenuSection,
  MenuTrigger,
  Popover,
} from 'react-aria-components';
import { buttonClass, type ButtonLook } from './button.tsx';

interface MenuProps extends ButtonLook {
  /** The accessible name of the button. */
  label: string;
  /** What the button shows. */
  trigger: ReactNode;
  children: ReactNode;
}

export function Menu({ label, trigger, children, ...look }: MenuProps): ReactNode {
  return (
    <MenuTrigger>
      <Button aria-label={label} className={buttonClass(look)}>
        {trigger}
      </Button>
      <Popover
        placement="bottom end"
        offset={4}
        className="max-w-[calc(100vw-1.5rem)] min-w-48 overflow-y-auto rounded-lg border bg-raised shadow-pop"
      >
        <AriaMenu className="p-1 outline-none">{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

export function MenuSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <AriaMenuSection className="not-first:mt-1 not-first:border-t not-first:pt-1">
      <Header className="px-2 py-1 text-xs font-medium text-muted">{title}</Header>
      {children}
    </AriaMenuSection>
  );
}

interface MenuItemProps {
  label: string;
  onAction: () => void;
  icon?: LucideIcon;
  hint?: string;
  isCurrent?: boolean;
  disabledReason?: string;
}

export function MenuItem({
  label,
  onAction,
  icon: Icon,
  hint,
  isCurrent,
  disabledReason,
}: MenuItemProps): ReactNode {
  return (
    <AriaMenuItem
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
    </AriaMenuItem>
  );
}
