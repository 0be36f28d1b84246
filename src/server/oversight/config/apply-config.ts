// Makes the installation agree with a document, by the same steps as Control takes. It removes nothing.
import { hashJson } from '#core/json/hash.ts';
import type { Config, ConfigChanges, Team, TeamTerms } from '#generated/api.ts';
import { draftPolicy, findingsOf, latestPolicies } from '#server/authoring/index.ts';
import {
  checkedSettings,
  findConnectorRow,
  hidesAddress,
  putConnector,
  settingsOf,
  shownSettings,
} from '#server/change/index.ts';
import {
  addEntry,
  addPerson,
  editEntry,
  entriesInUse,
  everyTeam,
  normalEmail,
  putTeam,
} from '#server/people/index.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { badField, Problem, refuseInvalid } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { addModule, everyModule, setRetired } from '#server/work/index.ts';
import { entryInConfig, staffOf, termsInConfig, type StaffMember } from './read-config.ts';

type Made = ConfigChanges['changes'][number];
type Step<Item> = (item: Item) => Promise<Made | undefined>;

const isSame = (a: unknown, b: unknown): boolean => hashJson(a ?? null) === hashJson(b ?? null);

/** Takes a step for each item of a list, and points whatever it refuses at that item. */
async function forEach<Item>(
  section: keyof Config,
  items: Item[] = [],
  idOf: (item: Item) => string,
  step: Step<Item>,
): Promise<Made[]> {
  const made: Made[] = [];
  for (const [index, item] of items.entries()) {
    try {
      if (items.findIndex((other) => idOf(other) === idOf(item)) < index)
        badField('', 'listed_twice', `lists ${idOf(item)} a second time`);
      const result = await step(item);
      if (result) made.push(result);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const {
        errors = [
          {
            pointer: '',
            rule: error.code,
            message: `cannot be applied. ${error.message.replace(/\.$/, '')}`,
          },
        ],
      } = error.extras;
      refuseInvalid(
        errors.map((each) => ({ ...each, pointer: `/${section}/${index}${each.pointer}` })),
        422,
        error.code,
      );
    }
  }
  return made;
}

function findStaff(staff: StaffMember[], named: string, pointer: string): StaffMember | undefined {
  const found = staff.filter(({ name, email }) =>
    email ? email === normalEmail(named) : name === named.trim(),
  );
  return found.length > 1
    ? badField(pointer, 'ambiguous', `has ${named}, which is the name of two people`)
    : found[0];
}

function staffId(staff: StaffMember[], named: string, pointer: string): string {
  return (
    findStaff(staff, named, pointer)?.id ??
    badField(pointer, 'unknown_person', `has ${named}, who is not among the people`)
  );
}

async function applyPeople(change: Change, { people }: Config): Promise<Made[]> {
  const staff = await staffOf(change.db);
  const idOf = ({ name, email }: { name: string; email?: string }): string =>
    email ? normalEmail(email) : name.trim();
  return forEach('people', people, idOf, async (person) => {
    const id = idOf(person);
    const name = person.name.trim();
    const known = findStaff(staff, id, '/name');
    if (known?.name === name) return undefined;
    if (!known) {
      await addPerson(change, { ...person, roles: [] });
      return {
        kind: 'person',
        id,
        action: 'add',
        next: 'Give them a role and a way to sign in, in Control.',
      };
    }
    await updateRow(change.db, 'principals', known.id, { name, row_version: known.row_version + 1 });
    await recordAccessChange(change, { type: 'principal', id: known.id }, 'rename');
    return { kind: 'person', id, action: 'change' };
  });
}

async function applyModules(change: Change, { modules }: Config): Promise<Made[]> {
  const before = await everyModule(change.db);
  const idOf = ({ module }: { module: string }): string => module;
  // All that is to be in use comes first, since the last module in use cannot be retired.
  const made = await forEach('modules', modules, idOf, async ({ module: id, title, retired = false }) => {
    const known = before.find(({ module }) => module === id);
    if (!known) await addModule(change, { module: id, title });
    if (!retired) await setRetired(change, id, false);
    return known?.retired === retired ? undefined : { kind: 'module', id, action: known ? 'change' : 'add' };
  });
  await forEach(
    'modules',
    modules,
    idOf,
    async ({ module, retired }) => void (retired && (await setRetired(change, module, true))),
  );
  return made;
}

function applyConnectors(change: Change, { connectors }: Config): Promise<Made[]> {
  const { db, services } = change;
  return forEach(
    'connectors',
    connectors,
    ({ id }) => id,
    async ({ id, settings }) => {
      if (settings.address && hidesAddress(services, settings))
        badField(
          '/settings/address',
          'secret_in_file',
          'is a secret. Name a variable in address_env, or paste it in Control',
        );
      const row = await findConnectorRow(db, id);
      if (row && isSame(shownSettings(services, settingsOf(row)), settings)) return undefined;
      // A new connector may wait for its address to be pasted.
      const stored = checkedSettings(
        services,
        settings,
        row ? settingsOf(row) : { title: '', kind: settings.kind },
      );
      const { address_fault: next } = await putConnector(change, id, stored, row);
      return { kind: 'connector', id, action: row ? 'change' : 'add', next };
    },
  );
}

async function applyRegister(change: Change, { register }: Config): Promise<Made[]> {
  const staff = await staffOf(change.db);
  const inUse = await entriesInUse(change.db);
  return forEach(
    'register',
    register,
    ({ id }) => id,
    async ({ owner, ...entry }) => {
      const { id, kind } = entry;
      const owner_id = staffId(staff, owner, '/owner');
      const known = inUse.find((each) => each.id === id);
      if (known && known.kind !== kind) badField('/kind', 'kind_fixed', `must stay ${known.kind}`);
      if (
        known &&
        isSame(
          entryInConfig({ ...known, owner: known.owner.id }),
          entryInConfig({ ...entry, owner: owner_id }),
        )
      )
        return undefined;
      const terms = { data_classes: [], connectors: [], modules: [], case_types: [], ...entry, owner_id };
      await (known ? editEntry(change, known, terms) : addEntry(change, terms));
      return {
        kind: 'register_entry',
        id,
        action: known ? 'change' : 'add',
        next: !known && kind === 'agent' ? 'Issue its token in Control.' : undefined,
      };
    },
  );
}

async function applyTeams(change: Change, { teams }: Config): Promise<Made[]> {
  const staff = await staffOf(change.db);
  const wanted = new Map<string, TeamTerms>();
  const idOf = ({ id }: { id: string }): string => id;
  const current = async (id: string): Promise<Team | undefined> =>
    (await everyTeam(change.db)).find((team) => team.id === id);
  // Twice over, since a team may fall back to a later one, or take a connector from it.
  const made = await forEach('teams', teams, idOf, async ({ id, terms: given }) => {
    const members = given.members.map((member) => staffId(staff, member, '/terms/members'));
    const terms = termsInConfig({ ...given, members: [...new Set(members)] });
    const known = await current(id);
    if (known && isSame(termsInConfig(known.terms), terms)) return undefined;
    wanted.set(id, terms);
    await putTeam(change, id, { name: terms.name, members: terms.members }, known);
    return { kind: 'team', id, action: known ? 'change' : 'add' };
  });
  await forEach('teams', teams, idOf, async ({ id }) => {
    const terms = wanted.get(id);
    return void (terms && (await putTeam(change, id, terms, await current(id))));
  });
  return made;
}

async function applyPolicies(change: Change, { policies }: Config): Promise<Made[]> {
  const latest = await latestPolicies(change);
  return forEach(
    'policies',
    policies,
    ({ name }) => name,
    async (policy) => {
      if (latest.some((each) => isSame(each, policy))) return undefined;
      const { problems, unresolved } = await findingsOf(change, { kind: 'policy', content: policy });
      refuseInvalid([...problems, ...unresolved], 422, 'invalid_policy');
      await draftPolicy(change, policy);
      return {
        kind: 'policy',
        id: policy.name,
        action: 'draft',
        next: 'It takes effect once it is approved and published in Studio.',
      };
    },
  );
}

export async function applyConfig(change: Change, config: Config): Promise<ConfigChanges> {
  const changes: Made[] = [];
  for (const apply of [applyPeople, applyModules, applyConnectors, applyRegister, applyTeams, applyPolicies])
    changes.push(...(await apply(change, config)));
  return { changes };
}
