import {
  cloneElement,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type FocusEvent,
  type HTMLAttributes,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';

const OPEN_AFTER_MS = 300;
const CLOSE_AFTER_MS = 100;
const GAP_PX = 6;

interface BubbleProps extends HTMLAttributes<HTMLDivElement> {
  anchor: Element;
  onClose: () => void;
}

/** Above its anchor if there is room, and never past the window's edge. */
function Bubble({ anchor, onClose, ...rest }: BubbleProps): ReactNode {
  const bubble = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!bubble.current) return;
    const { style, offsetWidth: width, offsetHeight: height } = bubble.current;
    const { left, right, top, bottom } = anchor.getBoundingClientRect();
    const x = Math.max(GAP_PX, Math.min((left + right - width) / 2, innerWidth - width - GAP_PX));
    const y = top >= height + 2 * GAP_PX ? top - height - GAP_PX : bottom + GAP_PX;
    style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    function closeOnEscape(event: KeyboardEvent): void {
      if (event.key !== 'Escape') return;
      // A dialog around the anchor stays open.
      event.stopPropagation();
      onClose();
    }
    document.addEventListener('keydown', closeOnEscape, options);
    document.addEventListener(
      'scroll',
      ({ target }) => (target as Node).contains(anchor) && onClose(),
      options,
    );
    return () => listening.abort();
  }, [anchor, onClose]);

  return createPortal(
    <div
      ref={bubble}
      role="tooltip"
      // Or an open dialog would hide it from screen readers.
      data-react-aria-top-layer
      className="fixed top-0 left-0 z-100 max-w-xs rounded-md bg-ink px-2 py-1 text-xs text-surface"
      {...rest}
    />,
    document.body,
  );
}

interface TooltipProps {
  text: ReactNode;
  /** One focusable element. */
  children: ReactElement<HTMLAttributes<HTMLElement>>;
}

/** Shown on hover and on keyboard focus. Every button has one, so React Aria's would be in every page's first script. */
export function Tooltip({ text, children }: TooltipProps): ReactNode {
  const id = useId();
  const [anchor, setAnchor] = useState<Element>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  function showAt(element: Element | undefined, afterMs = 0): void {
    clearTimeout(timer.current);
    if (afterMs > 0) timer.current = setTimeout(setAnchor, afterMs, element);
    else setAnchor(element);
  }
  const close = (): void => showAt(undefined);
  const leave = (): void => showAt(undefined, CLOSE_AFTER_MS);
  const isOpen = Boolean(text) && anchor !== undefined;
  const own = children.props;

  const listeners: HTMLAttributes<HTMLElement> = {
    onPointerEnter(event: PointerEvent<HTMLElement>) {
      own.onPointerEnter?.(event);
      if (text && event.pointerType !== 'touch') showAt(event.currentTarget, OPEN_AFTER_MS);
    },
    onPointerLeave(event: PointerEvent<HTMLElement>) {
      own.onPointerLeave?.(event);
      leave();
    },
    onFocus(event: FocusEvent<HTMLElement>) {
      own.onFocus?.(event);
      if (text && event.currentTarget.matches(':focus-visible')) showAt(event.currentTarget);
    },
    onBlur(event: FocusEvent<HTMLElement>) {
      own.onBlur?.(event);
      close();
    },
  };
  return (
    <>
      {cloneElement(children, { ...listeners, ...(isOpen && { 'aria-describedby': id }) })}
      {isOpen && (
        <Bubble
          id={id}
          anchor={anchor}
          onClose={close}
          onPointerEnter={() => showAt(anchor)}
          onPointerLeave={leave}
        >
          {text}
        </Bubble>
      )}
    </>
  );
}
