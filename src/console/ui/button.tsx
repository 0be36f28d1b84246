import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { use, useRef, type ComponentProps, type MouseEvent, type ReactNode } from 'react';
import { DecisionScopeContext } from '#console/decision-scope.ts';
import { Tooltip } from './tooltip.tsx';

const VARIANTS = {
  primary: 'bg-accent-solid text-white hover:brightness-110',
  danger: 'bg-bad-solid text-white hover:brightness-110',
  secondary: 'border border-line-strong bg-surface hover:bg-hover',
  quiet: 'text-muted hover:bg-hover hover:text-ink',
};
const SIZES = { sm: 'min-h-7 px-2', md: 'min-h-8 px-3 py-1', lg: 'min-h-11 px-4 py-2 text-base' };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that should look like a button. */
export function buttonClass({ variant = 'secondary', size = 'md' }: ButtonLook = {}): string {
  const shape =
    'inline-flex max-w-full shrink-0 items-center justify-center gap-1.5 rounded-md text-left font-medium';
  return clsx(shape, VARIANTS[variant], SIZES[size]);
}

interface ButtonProps extends ButtonLook, Omit<ComponentProps<'button'>, 'disabled'> {
  icon?: LucideIcon;
  isPending?: boolean;
  /** The only way to disable a button. It stays focusable, and says this on hover and focus. */
  disabledReason?: string;
}

/** With no children it is an icon button, and needs an `aria-label`. */
export function Button({
  variant,
  size,
  icon,
  isPending,
  disabledReason,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  const Icon = isPending ? LoaderCircle : icon;
  const scope = use(DecisionScopeContext);
  const isDisabled = Boolean(disabledReason) || scope?.isInert;
  const isInert = isDisabled || isPending;

  // A press that began while the button was inert must not act when it is let go.
  const beganInert = useRef(false);
  const beginPress = (): void => void (beganInert.current = Boolean(isInert));
  function click(event: MouseEvent<HTMLButtonElement>): void {
    // The second half of a double click was aimed at whatever the first half replaced.
    if (isInert || (scope && (beganInert.current || event.detail > 1))) event.preventDefault();
    else onClick?.(event);
    beganInert.current = false;
  }
  return (
    <Tooltip text={disabledReason ?? scope?.inertReason ?? (children ? undefined : rest['aria-label'])}>
      <button
        type="button"
        aria-disabled={isInert || undefined}
        onClick={click}
        onPointerDownCapture={beginPress}
        onKeyDownCapture={({ key, repeat }) => !repeat && [' ', 'Enter'].includes(key) && beginPress()}
        className={clsx(
          buttonClass({ variant, size }),
          !children && 'aspect-square px-0!',
          isDisabled && 'cursor-not-allowed opacity-50',
          className,
        )}
        {...rest}
      >
        {Icon && <Icon aria-hidden className={clsx('size-3.5 shrink-0', isPending && 'animate-spin')} />}
        {children}
      </button>
    </Tooltip>
  );
}
