import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useRef } from 'react';

export const AT_BOTTOM_WITHIN_PX = 40;
const READER_TAKES_OVER = ['wheel', 'touchstart', 'pointerdown', 'keydown'];
/** Nothing may slide away from a person who types an answer, or is about to press one. */
const FORM_IN_USE = 'form:focus-within, form:hover';

type List = Virtualizer<HTMLDivElement, Element>;

function isAtBottom({ scrollHeight, scrollTop, clientHeight }: Element): boolean {
  return scrollHeight - scrollTop - clientHeight <= AT_BOTTOM_WITHIN_PX;
}

/**
 * Cards get their true height late, and so do the parts of the page around them. One scroll is therefore not
 * enough: the linked card is put at the top, or the newest at the bottom, after every change of size, until the
 * reader moves. Gives a function that goes to the newest and follows it again.
 */
export function useAnchor(list: List, linkedIndex: number | undefined): () => void {
  const isLinked = linkedIndex !== undefined;
  const isHeld = useRef(true);
  const [contentHeight, viewHeight] = [list.getTotalSize(), list.scrollRect?.height];

  useLayoutEffect(() => {
    const scroller = list.scrollElement;
    if (!scroller || !isHeld.current) return;
    if (linkedIndex !== undefined) list.scrollToIndex(linkedIndex, { align: 'start' });
    else if (!scroller.querySelector(FORM_IN_USE)) scroller.scrollTop = scroller.scrollHeight;
    else isHeld.current = isAtBottom(scroller);
  }, [list, linkedIndex, contentHeight, viewHeight]);

  useEffect(() => {
    const scroller = list.scrollElement;
    if (!scroller) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true, capture: true };
    if (isLinked) {
      // On a phone, the link may have been in a panel below the stream.
      scroller.scrollIntoView({ block: 'nearest' });
      for (const type of READER_TAKES_OVER) addEventListener(type, () => (isHeld.current = false), options);
    } else {
      let lastTop = scroller.scrollTop;
      const followFromBottom = (): void => {
        // Growth alone also leaves a gap below, so only a move upwards lets go.
        if (isAtBottom(scroller)) isHeld.current = true;
        else if (scroller.scrollTop < lastTop) isHeld.current = false;
        lastTop = scroller.scrollTop;
      };
      scroller.addEventListener('scroll', followFromBottom, options);
    }
    return () => listening.abort();
  }, [list, isLinked]);

  return () => {
    isHeld.current = true;
    list.scrollToEnd();
  };
}
