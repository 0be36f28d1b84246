import type { Violation } from '#generated/api.ts';
import { parseInstant } from '#core/time/instant.ts';

/** Gives the pointer to the item at an index. */
type PointerAt = (index: number) => string;

export function unless(holds: boolean, rule: string, pointer: string, message: string): Violation[] {
  return holds ? [] : [{ pointer, rule, message }];
}

/** Each name that an earlier item already has. */
export function duplicates(names: readonly string[], pointerAt: PointerAt): Violation[] {
  const seen = new Set<string>();
  return names.flatMap((name, index) => {
    const isNew = !seen.has(name);
    seen.add(name);
    return unless(isNew, 'duplicate_id', pointerAt(index), `repeats "${name}", which must be unique`);
  });
}

/** A list of named things: it checks that their names are unique, and that references to them resolve. */
export class Declared {
  readonly duplicates: Violation[];
  readonly #names: ReadonlySet<string>;

  constructor(
    private readonly noun: string,
    names: readonly string[],
    pointerAt: PointerAt,
  ) {
    this.duplicates = duplicates(names, pointerAt);
    this.#names = new Set(names);
  }

  /** Checks one reference, or a list of them, found at the pointer. */
  resolve(reference: string | readonly string[] | undefined, pointer: string): Violation[] {
    if (reference === undefined) return [];
    if (typeof reference !== 'string') {
      return reference.flatMap((name, index) => this.resolve(name, `${pointer}/${index}`));
    }
    const message = `names the ${this.noun} "${reference}", which is not declared`;
    return unless(this.#names.has(reference), 'dangling_reference', pointer, message);
  }
}

/** The starting points, and all that can be reached from them. */
export function reachable(starts: Iterable<string>, next: (from: string) => Iterable<string>): Set<string> {
  const reached = new Set(starts);
  for (const from of reached) for (const to of next(from)) reached.add(to);
  return reached;
}

/** A field that is optional in the schema, but that the rest of the document calls for. */
export function neededWhen(condition: boolean, value: unknown, pointer: string, when: string): Violation[] {
  return unless(!condition || value !== undefined, 'missing_detail', pointer, `is required when ${when}`);
}

/** A pattern lets 30 February through. */
export function realDay(day: string, pointer: string): Violation[] {
  return unless(
    parseInstant(`${day}T00:00:00Z`) !== undefined,
    'real_day',
    pointer,
    'is not a day of the calendar',
  );
}

/** One field of each item in the list at `pointer`, and the place of each. */
export function fieldOf<Name extends string>(
  items: readonly Record<Name, string>[],
  name: Name,
  pointer: string,
): [string[], (index: number) => string] {
  return [items.map((item) => item[name]), (index) => `${pointer}/${index}/${name}`];
}
