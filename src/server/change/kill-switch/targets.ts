import type { Scoped } from '#core/access/scopes.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyModule, selectCase } from '#server/work/index.ts';
import { findConnectorRow, settingsOf } from '../connectors/registry.ts';

type Scope = Exclude<Scoped['scope'], 'all'>;

interface Target {
  id: string;
  name: string;
}

const FINDERS: Record<Scope, (db: Database, typed: string) => Promise<Target | undefined>> = {
  async module(db, typed) {
    const found = (await everyModule(db)).find(({ module }) => module === typed);
    return found && { id: found.module, name: `the ${found.title} module` };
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
