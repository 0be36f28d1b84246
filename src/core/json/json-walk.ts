import { pointerTo } from './json.ts';

/** A value and everything inside it, each with its pointer and the key that it stands under. */
export function* walkJson(
  value: unknown,
  pointer = '',
  key = '',
): Generator<{ value: unknown; pointer: string; key: string }> {
  yield { value, pointer, key };
  if (typeof value !== 'object' || value === null) return;
  for (const [name, child] of Object.entries(value))
    yield* walkJson(child, pointer + pointerTo([name]), name);
}
