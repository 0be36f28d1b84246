import type { ComponentProps, ReactNode } from 'react';
import { Focusable, Tooltip as AriaTooltip, TooltipTrigger } from 'react-aria-components';

interface TooltipProps {
  text: ReactNode;
  /** One focusable element. */
  children: ComponentProps<typeof Focusable>['children'];
}

export function Tooltip({ text, children }: TooltipProps): ReactNode {
  return (
    <TooltipTrigger delay={300} closeDelay={100} isDisabled={!text} shouldCloseOnPress={false}>
      <Focusable>{children}</Focusable>
      <AriaTooltip offset={6} className="max-w-xs rounded-md bg-ink px-2 py-1 text-xs text-surface">
        {text}
      </AriaTooltip>
    </TooltipTrigger>
  );
}
