// What a call of a connector's tool and a call of the agent's own have in common: joining, waiting and collecting.
import { hashJson } from '#core/json/hash.ts';
import { spaced } from '#core/text/words.ts';
import { isPending } from '#core/writes/states.ts';
import type { NewToolCall, ToolCall } from '#generated/api.ts';
import { readGate } from '#server/approval/index.ts';
import { linkTo } from '#server/platform/auth/addresses.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { notFound } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { findWrite, reasonToWait } from '../writes/queries.ts';
import { isLive } from './sessions.ts';
import type { CallRow } from './tables.ts';

const hashOfCall = ({ connector, tool, arguments: given, own }: NewToolCall): string =>
  hashJson([connector ?? null, tool, given, own?.place ?? null]);

export async function findCall({ db, actor }: Reader, id: string): Promise<CallRow> {
  const own = db.selectFrom('tool_calls').selectAll().where('agent_id', '=', actor.id);
  return (await own.where('id', '=', id).executeTakeFirst()) ?? notFound('call of yours named', id);
}

const selectUncollected = prepared(['agent', 'hash'], (db, { agent, hash }) =>
  db
    .selectFrom('tool_calls')
    .selectAll()
    .where('agent_id', '=', agent)
    .where('call_hash', '=', hash)
    .where('collected_at', 'is', null),
);

/** A client that was restarted has a new session, so a call that names no case is looked for in all of the agent's. */
export async function findSameCall(reader: Reader, wanted: NewToolCall): Promise<CallRow | undefined> {
  for (const row of await selectUncollected(reader.db, { agent: reader.actor.id, hash: hashOfCall(wanted) }))
    if (row.case_id === (wanted.case_id ?? row.case_id) && (await isLive(reader, row.case_id))) return row;
  return undefined;
}

export async function addCall(
  change: Change,
  case_id: string,
  wanted: NewToolCall,
  made: Partial<Pick<CallRow, 'write_id' | 'gate_id'>>,
): Promise<CallRow> {
  const row = {
    id: await change.nextId('TC'),
    case_id,
    agent_id: change.actor.id,
    connector_id: wanted.connector ?? null,
    tool: wanted.tool,
    call_hash: hashOfCall(wanted),
    write_id: null,
    gate_id: null,
    collected_at: null,
    call_id: null,
    ...made,
  };
  await insertRows(change.db, 'tool_calls', row);
  return row;
}

type Standing = Pick<ToolCall, 'state' | 'reason'> & { page?: string };

async function standingOfWrite(reader: Reader, id: string): Promise<Standing> {
  const write = await findWrite(reader.db, id);
  const { state, reason, gate_id, waits_for } = write;
  if (state === 'gated')
    return {
      state: 'pending',
      reason: `It waits for a person's decision at ${gate_id}.`,
      page: `/gates/${gate_id}`,
    };
  const page = `/gates/writes/${id}`;
  if (state === 'unknown')
    return {
      state: 'pending',
      reason: `${reason} A person will find out whether it took effect. It is not sent again.`,
      page,
    };
  if (isPending(state))
    return {
      state: 'pending',
      reason: `It is approved. ${(await reasonToWait(reader, write)) ?? waits_for ?? 'It is under way.'}`,
      page,
    };
  return state === 'committed'
    ? { state: 'ready', reason: reason ?? undefined }
    : {
        state: 'refused',
        reason: `It was ${spaced(state).replace('changes requested', 'sent back')}. ${reason}`,
      };
}

async function standingOfGate(reader: Reader, id: string): Promise<Standing> {
  const { state, decisions, end_reason } = await readGate(reader, id);
  if (state === 'open')
    return { state: 'pending', reason: `It waits for a person's decision at ${id}.`, page: `/gates/${id}` };
  if (state === 'approved') return { state: 'ready' };
  const last = state === 'expired' ? undefined : decisions.at(-1);
  const verb = state === 'rejected' ? 'rejected' : 'sent back';
  return {
    state: 'refused',
    reason: last
      ? `It was ${verb}. ${last.by.name}: ${last.reason}`
      : (end_reason ?? `${id} expired undecided.`),
  };
}

export async function presentCall(
  reader: Reader,
  { id, case_id, write_id, gate_id }: CallRow,
): Promise<ToolCall> {
  const { page, ...standing }: Standing = write_id
    ? await standingOfWrite(reader, write_id)
    : gate_id
      ? await standingOfGate(reader, gate_id)
      : { state: 'ready' };
  return {
    id,
    case_id,
    write_id: write_id ?? undefined,
    gate_id: gate_id ?? undefined,
    ...standing,
    link: page && (await linkTo(reader, page)),
  };
}
