// An item that was sent to teams waits for one of them at a time. `core/access/turns.ts` says who that is.
import { sql } from 'kysely';
import { seatsFor, type OpenTurn, type Roster, type Seat } from '#core/access/turns.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { TeamTurn, TurnReach } from '#generated/api.ts';
import { readRoster, teamLinksOf } from '#server/people/index.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { Problem } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { sweep } from '#server/platform/sweep.ts';
import { findInboxRow } from './find-item.ts';
import { URGENT, type InboxRow } from './tables.ts';

interface StoredTurn extends OpenTurn {
  since: string;
  isChased: boolean;
  reach: TurnReach;
  seats: Seat[];
}

type Item = Pick<InboxRow, 'id' | 'turn'>;
type Progress = Omit<StoredTurn, 'reach' | 'seats'>;

export const storedTurnOf = ({ turn }: Item): StoredTurn | undefined =>
  turn === null ? undefined : (JSON.parse(turn) as StoredTurn);

function nextEscalation(
  { teams: [id = ''], since, isChased, hasFallenBack }: Progress,
  roster: Roster,
): { step: 'chase' | 'fall_back'; at: string } | undefined {
  const { chase_after_hours, fallback } = roster.teams.get(id) ?? {};
  if (hasFallenBack) return undefined;
  if (chase_after_hours && !isChased)
    return { step: 'chase', at: secondsAfter(since, chase_after_hours * 3600) };
  return fallback && { step: 'fall_back', at: secondsAfter(since, fallback.after_hours * 3600) };
}

async function putTurn(
  { db }: Change,
  item: Item,
  progress: Progress,
  roster: Roster,
  escalate_at?: string | null,
): Promise<void> {
  const seated = seatsFor(progress, roster);
  const turn = JSON.stringify({ ...progress, ...seated });
  const next = nextEscalation(progress, roster)?.at ?? null;
  if (turn === item.turn && next === escalate_at) return;
  await updateRow(db, 'inbox_items', item.id, { turn, escalate_at: next });
  await db.deleteFrom('inbox_readers').where('item_id', '=', item.id).execute();
  if (seated.seats.length > 0)
    await insertRows(
      db,
      'inbox_readers',
      seated.seats.map(({ person }) => ({ item_id: item.id, principal_id: person })),
    );
}

/** Narrows an item that has just been added to these teams, in turn. With none, it stays before all approvers. */
export async function sendToTeams(change: Change, id: string, teams: readonly string[]): Promise<void> {
  if (teams.length === 0) return;
  const first = {
    teams,
    barred: [change.actor.id],
    spokenFor: [],
    hasFallenBack: false,
    isChased: false,
    since: change.now,
  };
  await putTurn(change, { id, turn: null }, first, await readRoster(change));
}

export interface TakenSeat {
  team_id: string;
  reach: TurnReach;
  stands_in_for?: string;
}

/** Refuses a caller whose turn it is not, and otherwise passes the turn on. The last team gives any further approvals. */
export async function takeTeamTurn(change: Change, id: string): Promise<TakenSeat | undefined> {
  const { db, actor, now } = change;
  const item = await findInboxRow(db, id);
  const turn = storedTurnOf(item);
  if (!turn) return undefined;
  const roster = await readRoster(change);
  const [team_id = '', ...later] = turn.teams;
  const { reach, seats } = seatsFor(turn, roster);
  const seat = seats.find(({ person }) => person === actor.id);
  if (!seat) {
    const people = seats.map(({ person }) => person);
    const detail = `${id} waits for ${roster.teams.get(team_id)?.name ?? team_id}, and it is not your turn.`;
    throw new Problem(403, 'not_your_turn', detail, { holders: people.map(await actorsOf(db, people)) });
  }
  const next = {
    ...turn,
    ...(later.length > 0 && { teams: later, since: now, isChased: false, hasFallenBack: false }),
    barred: [...turn.barred, actor.id],
    spokenFor: turn.spokenFor.concat(seat.standsInFor ?? []),
  };
  await putTurn(change, item, next, roster);
  return { team_id, reach, ...(seat.standsInFor && { stands_in_for: seat.standsInFor }) };
}

/** Gives a look-up for the turns of those among these items that still wait for a team. */
export async function turnsOf(
  db: Database,
  ids: readonly string[],
): Promise<(id: string) => TeamTurn | undefined> {
  const items =
    ids.length === 0
      ? []
      : await db
          .selectFrom('inbox_items')
          .select(['id', 'turn'])
          .where('id', 'in', ids)
          .where('state', '=', 'waiting')
          .execute();
  const turns = new Map(items.map((item) => [item.id, storedTurnOf(item)]));
  const all = [...turns.values()].flatMap((turn) => turn ?? []);
  const team = await teamLinksOf(
    db,
    all.flatMap(({ teams }) => teams),
  );
  const actor = await actorsOf(
    db,
    all.flatMap(({ seats }) => seats.flatMap(({ person, standsInFor }) => [person, standsInFor ?? null])),
  );
  return (id) => {
    const turn = turns.get(id);
    return (
      turn && {
        team: team(turn.teams[0] ?? ''),
        reach: turn.reach,
        chased: turn.isChased,
        deciders: turn.seats.map(({ person, standsInFor }) => ({
          person: actor(person),
          ...(standsInFor && { stands_in_for: actor(standsInFor) }),
        })),
      }
    );
  };
}

export const followRoster: Reaction = {
  to: ['access.changed', 'control.changed'],
  async react(change, { target }) {
    if (!['principal', 'absence', 'team'].includes(target.type)) return;
    const items = await change.db
      .selectFrom('inbox_items')
      .select(['id', 'turn', 'escalate_at'])
      .where('role', '=', 'approver')
      .where('state', '=', 'waiting')
      .where('turn', 'is not', null)
      .execute();
    const roster = items.length > 0 && (await readRoster(change));
    for (const item of items) {
      const turn = storedTurnOf(item);
      if (turn && roster) await putTurn(change, item, turn, roster, item.escalate_at);
    }
  },
};

export const escalateLateItems = sweep(
  'chase what waits for a team',
  ({ db, now }) =>
    db
      .selectFrom('inbox_items')
      .selectAll()
      // Written out, so that the partial index applies.
      .where('state', '=', sql.lit('waiting'))
      .where('escalate_at', '<=', now)
      .limit(100)
      .execute(),
  async (change, item) => {
    const turn = storedTurnOf(item);
    const roster = await readRoster(change);
    const step = turn && nextEscalation(turn, roster)?.step;
    if (!turn || !step) return updateRow(change.db, 'inbox_items', item.id, { escalate_at: null });
    await putTurn(change, item, { ...turn, isChased: true, hasFallenBack: step === 'fall_back' }, roster);
    if (!item.urgency.startsWith(URGENT))
      await updateRow(change.db, 'inbox_items', item.id, { urgency: URGENT + item.urgency });
    await recordControlChange(change, {
      kind: 'message.posted',
      target: { type: item.kind, id: item.id },
      action: step,
      lineage: { team_id: turn.teams[0] ?? '', ...(item.case_id && { case_id: item.case_id }) },
    });
  },
);
