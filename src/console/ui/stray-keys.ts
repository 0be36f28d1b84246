import { createStore } from './store.ts';

const FIELDS =
  'input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable], [role=textbox]';
const TYPING_PAUSE_MS = 1000;

/** Why keys are being dropped, for the shell to say. */
export const strayKeys = createStore<'fieldGone' | 'typing' | undefined>(undefined);

/** The field that the person is in, until they leave it by an act of their own. */
let fieldInUse: Element | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;

export function isField(target: EventTarget | null): target is Element {
  return target instanceof Element && target.closest(FIELDS) !== null;
}

/** The person has done something deliberate, so their next keys mean what they say. */
export function trustKeys(): void {
  fieldInUse = undefined;
  clearTimeout(typingTimer);
  strayKeys.set(undefined);
}

/** A letter that is no shortcut is part of a word, and so is all that follows it until a pause. */
export function distrustKeys(): void {
  strayKeys.set('typing');
  clearTimeout(typingTimer);
  typingTimer = setTimeout(trustKeys, TYPING_PAUSE_MS);
}

function followFocus({ target }: Event): void {
  if (!isField(target)) return;
  trustKeys();
  fieldInUse = target;
}

function dropStrayKey(event: KeyboardEvent): void {
  const { key, target } = event;
  const hasModifier = event.ctrlKey || event.metaKey;
  if (key === 'Escape' || key === 'Tab') return trustKeys();
  if (isField(target)) {
    const isNewLine = !hasModifier && !(target instanceof HTMLInputElement);
    return key === 'Enter' && !isNewLine ? trustKeys() : followFocus(event);
  }
  if (key !== 'Enter' && (hasModifier || key.length > 1)) return;

  // No pause ends this: someone who stops to think still believes that they are in the field.
  if (fieldInUse && !fieldInUse.isConnected) strayKeys.set('fieldGone');
  else if (strayKeys.get() === 'typing') distrustKeys();
  else return trustKeys();
  event.preventDefault();
  event.stopPropagation();
}

function followPointer(event: Event): void {
  trustKeys();
  followFocus(event);
}

addEventListener('keydown', dropStrayKey, true);
addEventListener('focusin', followFocus, true);
addEventListener('pointerdown', followPointer, true);
addEventListener('click', followPointer, true);
addEventListener('popstate', trustKeys);
