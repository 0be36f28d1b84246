import { useState } from 'react';
import type { InboxItem } from '#generated/api.ts';
import { useSteadyRows } from '#console/ui/use-steady-rows.ts';

interface Queue extends ReturnType<typeof useSteadyRows<InboxItem>> {
  isWaiting: (id: string) => boolean;
}

/** The rows to show: those that wait and, in its old place, the open one if it has just been settled. */
export function useQueue(waiting: readonly InboxItem[], openId: string | undefined): Queue {
  const [lastSeen, setLastSeen] = useState<{ item: InboxItem; index: number }>();
  const index = waiting.findIndex(({ id }) => id === openId);
  const item = waiting[index];
  if (item && (item !== lastSeen?.item || index !== lastSeen.index)) setLastSeen({ item, index });

  const live =
    !item && lastSeen && lastSeen.item.id === openId
      ? waiting.toSpliced(lastSeen.index, 0, lastSeen.item)
      : waiting;
  return {
    ...useSteadyRows(live, ({ id }) => id),
    isWaiting: (id) => waiting.some((each) => each.id === id),
  };
}
