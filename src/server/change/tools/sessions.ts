import { hasEnded } from '#core/cases/case-rules.ts';
import { excerpt } from '#core/text/words.ts';
import type { NewToolCall } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { transact } from '#server/platform/transact.ts';
import {
  findCase,
  findWorkableCase,
  isOnCase,
  moduleOrFirst,
  openCase,
  requireOnCase,
  type CaseRow,
} from '#server/work/index.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';

/** Whether the caller can still work on a case, now or once it resumes. */
export async function isLive(reader: Reader, caseId: string): Promise<boolean> {
  return !hasEnded((await findCase(reader.db, caseId)).state) && isOnCase(reader, caseId);
}

const selectSession = prepared(['agent', 'session'], (db, { agent, session }) =>
  db
    .selectFrom('tool_sessions')
    .select('case_id')
    .where('agent_id', '=', agent)
    .where('session', '=', session),
);

async function caseOfSession(reader: Reader, session: string): Promise<string | undefined> {
  const [row] = await selectSession(reader.db, { agent: reader.actor.id, session });
  return row && (await isLive(reader, row.case_id)) ? row.case_id : undefined;
}

/** An agent that knows nothing of cases gets one for each session, in the first module and type that it may open. */
function openForSession(
  { services, actor }: Reader,
  session: string,
  { source, connector }: NewToolCall,
): Promise<string> {
  return transact(services, actor, async (change) => {
    const opened = await caseOfSession(change, session);
    if (opened) return opened;
    const module =
      actor.terms?.modules?.[0] ?? (await moduleOrFirst(change.db, connector ? 'support' : 'development'));
    await refuseIfStopped(change, { module, agent_id: actor.id, connector_id: connector });
    const title = excerpt(`${actor.name}, working with ${source ?? connector ?? 'its own tools'}`, 200);
    const { id: case_id } = await openCase(change, {
      module,
      title,
      case_type: actor.terms?.case_types?.[0],
    });
    await change.db
      .insertInto('tool_sessions')
      .values({ agent_id: actor.id, session, case_id })
      .onConflict((clash) => clash.columns(['agent_id', 'session']).doUpdateSet({ case_id }))
      .execute();
    return case_id;
  });
}

export async function caseForCall(reader: Reader, wanted: NewToolCall): Promise<CaseRow> {
  const { case_id, session } = wanted;
  if (case_id !== undefined) await requireOnCase(reader, case_id);
  else if (!session) badField('/session', 'required', 'is required, unless a case_id is given');
  const id =
    case_id ??
    (await caseOfSession(reader, session ?? '')) ??
    (await openForSession(reader, session ?? '', wanted));
  const onCase = await findWorkableCase(reader, id);
  await refuseIfStopped(reader, {
    module: onCase.module,
    agent_id: reader.actor.id,
    connector_id: wanted.connector,
  });
  return onCase;
}
