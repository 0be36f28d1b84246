import { useInfiniteQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Bell, BellOff } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { pagedList } from '#console/api/client.ts';
import { useMe } from '#console/api/me.ts';
import { Button } from '#console/ui/button.tsx';
import { spellInvisible } from '#console/ui/text.tsx';

const MOST_AT_ONCE = 3;

/** Tells a person who is looking elsewhere about each item that reaches their Inbox. */
function useArrivalNotices(isOn: boolean): void {
  const page = useInfiniteQuery(pagedList('/inbox')).data?.pages[0];
  const previous = useRef(page);
  const navigate = useNavigate();
  useEffect(() => {
    const before = previous.current;
    previous.current = page;
    if (!isOn || !page || !before || document.hasFocus()) return;
    // In a long Inbox, an old item also enters the first page whenever another leaves it.
    if (before.next !== null && page.total < before.total) return;
    const arrivals = page.items.filter(({ id }) => !before.items.some((old) => old.id === id));
    for (const { id, title, requested_by } of arrivals.slice(0, MOST_AT_ONCE)) {
      // With one tag, several tabs show one notification between them.
      const notice = new Notification(`${requested_by.name} is waiting for you`, {
        body: spellInvisible(title),
        tag: id,
      });
      notice.onclick = () => {
        window.focus();
        notice.close();
        void navigate({ to: '/inbox', search: { item: id } });
      };
    }
  }, [isOn, page, navigate]);
}

export function NotificationSwitch(): ReactNode {
  const isPossible = isSecureContext && 'Notification' in window;
  const [permission, setPermission] = useState(isPossible ? Notification.permission : undefined);
  // A choice for the whole browser, under the key at which earlier versions kept it.
  const key = `countersign.draft.${useMe().id}.notifications`;
  const [isWanted, setWanted] = useState(() => localStorage.getItem(key) === 'true');
  const isOn = isWanted && permission === 'granted';
  useArrivalNotices(isOn);

  async function toggle(): Promise<void> {
    setWanted(!isOn);
    localStorage.setItem(key, String(!isOn));
    if (!isOn) setPermission(await Notification.requestPermission());
  }
  const blocked = 'This browser blocks notifications. Allow them in its settings for this site, then reload.';
  return (
    <Button
      variant="quiet"
      size="sm"
      icon={isOn ? Bell : BellOff}
      aria-label={`Turn notifications ${isOn ? 'off' : 'on'}`}
      disabledReason={
        !isPossible
          ? 'Notifications need HTTPS and a browser that has them.'
          : permission === 'denied'
            ? blocked
            : undefined
      }
      onClick={() => void toggle()}
      // A phone's browser shows notifications only from a service worker.
      className="max-md:hidden pointer-coarse:hidden"
    />
  );
}
