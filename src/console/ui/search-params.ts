type Reader<Value> = (text: string) => Value | undefined;

export const anyText: Reader<string> = (text) => text;

export function oneOf<const Value extends string>(values: readonly Value[]): Reader<Value> {
  return (text) => values.find((value) => value === text.trim().toLowerCase());
}

/** A route's `validateSearch`. Every parameter is optional text, and one that makes no sense is dropped. */
export function searchParams<Shape>(readers: { [Name in keyof Shape]: Reader<Shape[Name]> }): (
  search: Record<string, unknown>,
) => Partial<Shape> {
  return (search) =>
    Object.fromEntries(
      Object.entries<Reader<unknown>>(readers).map(([name, read]) => [
        name,
        typeof search[name] === 'string' ? read(search[name]) : undefined,
      ]),
    ) as Partial<Shape>;
}
