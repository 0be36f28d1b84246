/**
 * Drafts belong to one tab, so they live in its sessionStorage. A tab that goes leaves a copy of each in
 * localStorage, and the next tab that needs that draft takes it over. A reloaded tab takes its own copies back.
 */
export const DRAFT_PREFIX = 'countersign.draft.';
const LEFT_AS = 'countersign.drafts-left-as';

/** What this page has read or written. Undefined says that there is no such draft. */
const drafts = new Map<string, unknown>();
const watchers = new Set<() => void>();

function store(storage: Storage, key: string, text: string): void {
  try {
    storage.setItem(key, text);
  } catch (error) {
    // Typing goes on when storage is full. An older text must not come back in place of this one.
    storage.removeItem(key);
    console.warn('A draft is too large to be kept through a reload.', error);
  }
}

function takeOver(key: string): string | null {
  const left = Object.keys(localStorage)
    .filter((each) => each.split('#left-')[0] === key)
    .sort()
    .at(-1);
  if (left === undefined) return null;
  const text = localStorage.getItem(left);
  localStorage.removeItem(left);
  if (text !== null) store(sessionStorage, key, text);
  return text;
}

export function readDraft(key: string): unknown {
  if (!drafts.has(key)) {
    const text = sessionStorage.getItem(key) ?? takeOver(key);
    drafts.set(key, text === null ? undefined : JSON.parse(text));
  }
  return drafts.get(key);
}

/** Undefined discards it. */
export function writeDraft(key: string, value: unknown): void {
  drafts.set(key, value);
  if (value === undefined) sessionStorage.removeItem(key);
  else store(sessionStorage, key, JSON.stringify(value));
  for (const watcher of watchers) watcher();
}

/** Where the command that was last sent from a draft is kept, until it is answered or the draft changes. */
export const sentFrom = (name: string): string => `${DRAFT_PREFIX}sent-from.${name}`;

export function watchDrafts(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

function leaveCopies(): void {
  const suffix = `#left-${Date.now()}-${Math.random()}`;
  store(sessionStorage, LEFT_AS, suffix);
  for (const [key, text] of Object.entries<string>(sessionStorage))
    if (key.startsWith(DRAFT_PREFIX)) store(localStorage, key + suffix, text);
}

function takeCopiesBack(): void {
  const suffix = sessionStorage.getItem(LEFT_AS);
  if (suffix === null) return;
  for (const key of Object.keys(localStorage)) if (key.endsWith(suffix)) localStorage.removeItem(key);
}

takeCopiesBack();
addEventListener('pageshow', takeCopiesBack);
addEventListener('pagehide', leaveCopies);
