// An upstream can change what a tool does after an admin has trusted it, so each definition is compared with the last.
import { hashJson } from '#core/json/hash.ts';
import type { ConnectorTool, ToolDefinition } from '#generated/api.ts';
import { readerFor, SYSTEM, type Change, type Reader } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { command } from '#server/platform/handlers.ts';
import type { Job } from '#server/platform/jobs.ts';
import { conflict, notFound, Problem } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { transact } from '#server/platform/transact.ts';
import { notify, settleNotices } from '#server/work/index.ts';
import { findConnector, type FoundConnector } from '../connectors/registry.ts';
import { waitingEffects } from '../writes/lists.ts';
import { withdrawWrite } from '../writes/reactions.ts';

type Row = Tables['tool_definitions'];

/** The `seen_hash` of a tool that the upstream no longer has. */
const GONE = '';

const selectRows = prepared(['id'], (db, { id }) =>
  db
    .selectFrom('tool_definitions')
    .select(['tool', 'seen_hash', 'accepted_hash'])
    .where('connector_id', '=', id),
);
const findRow = (db: Database, id: string, tool: string): Promise<Row | undefined> =>
  db
    .selectFrom('tool_definitions')
    .selectAll()
    .where('connector_id', '=', id)
    .where('tool', '=', tool)
    .executeTakeFirst();
const noticeAbout = (id: string, tool: string): string => `${id}/${tool}`;

/** A connector gives the same objects for as long as it keeps its list. */
const hashes = new WeakMap<ToolDefinition, string>();
const hashOf = (definition: ToolDefinition): string =>
  hashes.get(definition) ?? (hashes.set(definition, hashJson(definition)).get(definition) as string);

async function save({ db }: Change, row: Row): Promise<void> {
  await db
    .insertInto('tool_definitions')
    .values(row)
    .onConflict((clash) => clash.columns(['connector_id', 'tool']).doUpdateSet(row))
    .execute();
}

async function record(change: Change, { connector_id, tool, seen_hash }: Row, action: string): Promise<void> {
  await recordControlChange(change, {
    target: { type: 'connector', id: connector_id },
    action,
    lineage: { tool },
    hashes: seen_hash ? { definition: seen_hash } : undefined,
  });
}

async function noteDefinition(
  change: Change,
  connector_id: string,
  tool: string,
  definition?: ToolDefinition,
): Promise<void> {
  const seen_hash = definition ? hashOf(definition) : GONE;
  const seen = JSON.stringify(definition ?? null);
  const earlier = await findRow(change.db, connector_id, tool);
  if (earlier?.seen_hash === seen_hash) return;
  const row = { connector_id, tool, accepted_hash: seen_hash, accepted: seen, ...earlier, seen_hash, seen };
  await save(change, row);
  if (!earlier) return;
  await record(change, row, definition ? 'tool_changed' : 'tool_removed');
  for (const write of await waitingEffects(change.db, connector_id)) {
    const isOfTool = await change.db
      .selectFrom('tool_calls')
      .select('id')
      .where('write_id', '=', write.id)
      .where('tool', '=', tool)
      .executeTakeFirst();
    if (isOfTool)
      await withdrawWrite(change, write, `The definition of ${tool} changed while this call waited.`);
  }
  const about = noticeAbout(connector_id, tool);
  if (!definition || seen_hash === row.accepted_hash) return settleNotices(change, about);
  await notify(change, {
    to: [],
    otherwise: 'admin',
    about,
    title: `${connector_id} has changed its tool ${tool}`,
    text: 'Calls that waited were withdrawn. Until you accept the change, each call of it goes to a gate, even a read.',
    tone: 'warn',
    link: { path: `/control/tools/${connector_id}`, label: 'See what changed' },
  });
}

export type KnownTool = ConnectorTool & { isChanged: boolean };

/** A connector's tools as they are now. Whatever has changed is acted on before they are given out. */
export async function toolsOf(reader: Reader, target: FoundConnector, isFresh = false): Promise<KnownTool[]> {
  const { db, services } = reader;
  const { id, connector } = target;
  const found =
    (await connector.tools?.(isFresh)) ?? conflict('no_tools', `${id} is not a connector with tools.`);
  if (!found.ok) conflict('target_unreachable', `${id} cannot be reached. ${found.refusal.reason}`);
  const rows = new Map((await selectRows(db, { id })).map((row) => [row.tool, row]));
  const now = new Map(found.value.map((definition) => [definition.name, definition]));
  const differs = (name: string): boolean =>
    rows.get(name)?.seen_hash !== (now.has(name) ? hashOf(now.get(name) as ToolDefinition) : GONE);
  const changed = [...new Set([...rows.keys(), ...now.keys()])].filter(differs);
  // Another server may have seen a newer list than the one that this one has kept.
  if (changed.length > 0 && !isFresh) return toolsOf(reader, target, true);
  if (changed.length > 0)
    await transact(services, SYSTEM, async (change) => {
      for (const name of changed) await noteDefinition(change, id, name, now.get(name));
    });
  return found.value.map((definition) => {
    const definition_hash = hashOf(definition);
    return {
      definition,
      definition_hash,
      isChanged: definition_hash !== (rows.get(definition.name)?.accepted_hash ?? definition_hash),
    };
  });
}

export async function presentTool(
  db: Database,
  id: string,
  { isChanged, ...tool }: KnownTool,
): Promise<ConnectorTool> {
  const row = isChanged ? await findRow(db, id, tool.definition.name) : undefined;
  return { ...tool, ...(row && { accepted: JSON.parse(row.accepted) as ToolDefinition }) };
}

export const acceptTool = command(
  'acceptTool',
  async (change, { params: { id }, body: { tool, definition_hash } }) => {
    const row = (await findRow(change.db, id, tool)) ?? notFound('tool', tool);
    if (row.seen_hash !== definition_hash)
      conflict('stale_artefact', 'Its definition has changed again. Look at it once more.');
    await save(change, { ...row, accepted: row.seen, accepted_hash: row.seen_hash });
    await record(change, row, 'accept_tool');
    await settleNotices(change, noticeAbout(id, tool));
    return { definition: JSON.parse(row.seen) as ToolDefinition, definition_hash };
  },
);

/** So that nobody is asked to approve a call that could no longer run. The connector looks once more as it runs. */
export const watchDefinitions: Job = {
  name: 'watch the definitions of tools',
  everySeconds: 5,
  async lanes({ store: { db } }) {
    const known = db.selectFrom('tool_definitions').select('connector_id').distinct();
    return (await known.execute()).map(({ connector_id }) => connector_id);
  },
  async run(services, id) {
    const reader = readerFor(services);
    const isAwaited = (await waitingEffects(reader.db, id)).length > 0;
    const target = isAwaited ? await findConnector(reader, id) : undefined;
    if (target)
      await toolsOf(reader, target, true).catch((error: unknown) =>
        error instanceof Problem ? undefined : Promise.reject(error as Error),
      );
  },
};
