import { listOf } from '#core/text/words.ts';
import type { Module } from '#generated/api.ts';
import type { Reader } from './context.ts';
import { invalid } from './problem.ts';

export function refuseModule(pointer: string, known: readonly Module[]): never {
  invalid([{ pointer, rule: 'enum', message: `must be ${listOf(known, 'or')}` }]);
}

/** The one module that a request names, or else all of them. A misspelt one is refused, since it would match nothing. */
export async function modulesAsked(
  { db, services }: Reader,
  wanted: Module | undefined,
  pointer = '/module',
): Promise<Module[]> {
  const known = (await services.lookups.modules(db)).map(({ module }) => module);
  if (wanted === undefined) return known;
  return known.includes(wanted) ? [wanted] : refuseModule(pointer, known);
}
