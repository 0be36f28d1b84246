import type { Scoped } from '#core/access/scopes.ts';
import { labelOf } from '#core/text/words.ts';
import type { Module } from '#generated/api.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { selectCase } from '#server/work/index.ts';
import { findConnectorRow, settingsOf } from '../connectors/registry.ts';

type Scope = Exclude<Scoped['scope'], 'all'>;

interface Target {
  id: string;
  name: string;
}

const MODULES: readonly Module[] = ['support', 'configuration', 'development'];

const FINDERS: Record<Scope, (db: Database, typed: string) => Promise<Target | undefined>> = {
  module(_db, typed) {
    const id = MODULES.find((module) => module === typed);
    return Promise.resolve(id && { id, name: `the ${labelOf(id)} module` });
  },
  async connector(db, typed) {
    const row = await findConnectorRow(db, typed);
    return row && { id: row.id, name: settingsOf(row).title };
  },
  agent: (db, typed) =>
    db
      .selectFrom('principals')
      .select(['id', 'name'])
      .where('id', '=', typed)
      .where('kind', '=', 'agent')
      .executeTakeFirst(),
  async case(db, typed) {
    const [row] = await selectCase(db, { id: typed.toUpperCase() });
    return row && { id: row.id, name: row.id };
  },
};

/** A mistyped target is refused, because a stop that covers nothing would look just like one that works. */
export async function findTarget(db: Database, scope: Scope, typed = ''): Promise<Target> {
  return (
    (await FINDERS[scope](db, typed.trim().toLowerCase())) ??
    badField('/target', 'unknown_target', `must name an existing ${scope}`)
  );
}
