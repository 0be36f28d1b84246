import type { HubConnection } from '@microsoft/signalr';
import { useEffect, useSyncExternalStore } from 'react';
import { afterFirstFrame } from '#console/first-frame.ts';
import { pause } from '#console/pause.ts';
import type { RealtimeEvents } from '#generated/api.ts';
import { HUB_URL } from './client.ts';
import { refreshAfter, refreshAll } from './refresh.ts';

export type HubState = 'connecting' | 'live' | 'reconnecting';

interface Subscription {
  group: string;
  /** Called after every join. The hub never replays, so this is the moment to re-read. */
  onJoined?: () => void;
  onEvent?: (event: RealtimeEvents) => void;
}

const LONGEST_PAUSE_MS = 5000;

const subscriptions = new Set<Subscription>();
const stateListeners = new Set<() => void>();
let state: HubState = 'connecting';
let connection: HubConnection | undefined;
let isRunning = false;

function setState(next: HubState): void {
  state = next;
  for (const listener of stateListeners) listener();
}

async function join(joining: Subscription[]): Promise<void> {
  const groups = new Set(joining.map(({ group }) => group));
  // A refused join is no fault of the connection: the page's own reads will say what is forbidden.
  await Promise.allSettled([...groups].map(async (group) => connection?.invoke<void>('Join', group)));
  for (const { onJoined } of joining) onJoined?.();
  void refreshAll();
}

/** Unless it is told otherwise, an ASP.NET Core hub sends `CaseId` as `caseId`. */
function inSnakeCase(event: object): RealtimeEvents {
  const fields = Object.entries(event).map(([name, value]: [string, unknown]) => [
    name.replace(/\B[A-Z]/g, '_$&').toLowerCase(),
    value,
  ]);
  return Object.fromEntries(fields) as RealtimeEvents;
}

async function connectUntilClosed(): Promise<void> {
  const { HubConnectionBuilder, HttpTransportType, LogLevel } = await import('@microsoft/signalr');
  const next = new HubConnectionBuilder()
    .withUrl(HUB_URL, { skipNegotiation: true, transport: HttpTransportType.WebSockets })
    .configureLogging(LogLevel.None)
    .build();
  next.on('Event', (received: object) => {
    const event = inSnakeCase(received);
    refreshAfter(event.kind);
    for (const { onEvent } of subscriptions) onEvent?.(event);
  });
  const closed = new Promise((resolve) => next.onclose(resolve));
  await next.start();
  connection = next;
  await join([...subscriptions]);
  setState('live');
  await closed;
}

/** The client's own reconnect gives up, and skips a first start that fails. This never does. */
async function stayConnected(): Promise<never> {
  await afterFirstFrame();
  for (let failures = 0; ; failures++) {
    await connectUntilClosed().then(
      () => (failures = 0),
      () => undefined,
    );
    connection = undefined;
    setState('reconnecting');
    const pauseMs = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
    await pause(pauseMs);
  }
}

export function subscribeToHub(subscription: Subscription): () => void {
  subscriptions.add(subscription);
  if (connection) void join([subscription]);
  if (!isRunning) void stayConnected();
  isRunning = true;
  return () => {
    subscriptions.delete(subscription);
    if ([...subscriptions].some(({ group }) => group === subscription.group)) return;
    connection?.send('Leave', subscription.group).catch(() => undefined);
  };
}

/** Keeps the page's reads fresh with a group's events. */
export function useHubGroup(group: string): void {
  useEffect(() => subscribeToHub({ group }), [group]);
}

function watchState(listener: () => void): () => void {
  stateListeners.add(listener);
  return () => stateListeners.delete(listener);
}

export function useHubState(): HubState {
  return useSyncExternalStore(watchState, () => state);
}
