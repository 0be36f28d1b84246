import type { Config, TeamTerms } from '#generated/api.ts';
import { latestPolicies } from '#server/authoring/index.ts';
import { everyConnector, settingsOf, shownSettings } from '#server/change/index.ts';
import { entriesInUse, everyTeam, type PersonRow } from '#server/people/index.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyModule } from '#server/work/index.ts';

type Entry = NonNullable<Config['register']>[number];
export type StaffMember = Pick<PersonRow, 'id' | 'name' | 'email' | 'row_version'>;

/** An empty list says the same as none, so it is left out. */
function withoutEmpty<Value extends object>(value: Value): Value {
  return Object.fromEntries(
    Object.entries(value).filter(
      ([, each]) => each !== undefined && (!Array.isArray(each) || each.length > 0),
    ),
  ) as Value;
}

export function entryInConfig({
  id,
  kind,
  name,
  purpose,
  provider,
  owner,
  data_classes,
  connectors,
  modules,
  case_types,
}: Entry): Entry {
  return withoutEmpty({
    id,
    kind,
    name: name.trim(),
    purpose: purpose.trim(),
    provider: provider.trim(),
    owner,
    data_classes,
    connectors,
    modules,
    case_types,
  });
}

export function termsInConfig({
  name,
  members,
  connectors,
  modules,
  chase_after_hours,
  fallback,
}: TeamTerms): TeamTerms {
  return {
    name: name.trim(),
    members: members.toSorted(),
    ...withoutEmpty({ connectors, modules, chase_after_hours, fallback }),
  };
}

export function staffOf(db: Database): Promise<StaffMember[]> {
  return db
    .selectFrom('principals')
    .select(['id', 'name', 'email', 'row_version'])
    .where('kind', '=', 'person')
    .where('customer_id', 'is', null)
    .execute();
}

/** By code point, which is the same on both stores. */
const sortedBy = <Item>(items: Item[], key: (item: Item) => string): Item[] =>
  items.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));

export async function readConfig(reader: Reader): Promise<Config> {
  const { db, services } = reader;
  const staff = await staffOf(db);
  const named = new Map<string, { name: string; email?: string }>();
  function nameOf(id: string): string {
    const { name = id, email } = staff.find((person) => person.id === id) ?? {};
    named.set(email ?? name, { name, email: email ?? undefined });
    return email ?? name;
  }

  const register = (await entriesInUse(db)).map((entry) =>
    entryInConfig({ ...entry, owner: nameOf(entry.owner.id) }),
  );
  const teams = (await everyTeam(db)).map(({ id, terms }) => ({
    id,
    terms: termsInConfig({ ...terms, members: terms.members.map(nameOf) }),
  }));
  const connectors = (await everyConnector(db)).map((row) => ({
    id: row.id,
    settings: shownSettings(services, settingsOf(row)),
  }));
  return withoutEmpty({
    version: 1,
    people: sortedBy([...named.values()], ({ name, email }) => email ?? name),
    modules: (await everyModule(db)).map(({ retired, ...module }) => ({
      ...module,
      ...(retired && { retired }),
    })),
    connectors: sortedBy(connectors, ({ id }) => id),
    register: sortedBy(register, ({ id }) => id),
    teams: sortedBy(teams, ({ id }) => id),
    policies: sortedBy(await latestPolicies(reader), ({ name }) => name),
  });
}
