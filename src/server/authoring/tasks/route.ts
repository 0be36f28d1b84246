// The route decision of a Support case. Once one is asked for, it binds the case's agent.
import { checkContract } from '#contracts/check.ts';
import { spaced } from '#core/text/words.ts';
import type { RoutePacket } from '#generated/api.ts';
import { everyGate, openGate, readGate } from '#server/approval/index.ts';
import type { Veto } from '#server/platform/context.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, refuseInvalid } from '#server/platform/problem.ts';
import { findWorkableCase } from '#server/work/index.ts';

const ROUTES_THAT_WRITE: RoutePacket['route'][] = ['data_fix', 'configuration'];

export const proposeRoute = command('proposeRoute', async (change, { params: { id }, body: { packet } }) => {
  const onCase = await findWorkableCase(change, id);
  if (onCase.module !== 'support') conflict('no_routes', 'Only a Support case has a route.');
  refuseInvalid(
    checkContract('route-packet', packet).map((found) => ({ ...found, pointer: `/packet${found.pointer}` })),
    422,
    'invalid_route',
  );
  if (packet.case_id !== id) badField('/packet/case_id', 'other_case', `must be ${id}`);
  if (packet.title.length > 200) badField('/packet/title', 'too_long', 'may have 200 characters');
  return openGate(change, onCase, { kind: 'route', key: 'route', packet: { ...packet } });
});

export const keepToRoute: Veto = {
  to: ['write.proposed', 'case.stage_entered'],
  async check(reader, { kind, lineage: { case_id } }) {
    if (reader.actor.kind !== 'agent' || !case_id) return;
    const routes = everyGate(reader.db).where('case_id', '=', case_id).where('kind', '=', 'route');
    const latest = await routes.orderBy('opened_seq', 'desc').limit(1).executeTakeFirst();
    if (!latest) return;
    const { id, state, packet } = await readGate(reader, latest.id);
    if (state !== 'approved')
      conflict('route_not_approved', `The route at ${id} is ${spaced(state)}. This needs an approved one.`);
    const { route } = packet as unknown as RoutePacket;
    if (kind === 'write.proposed' && !ROUTES_THAT_WRITE.includes(route))
      conflict(
        'off_route',
        `The approved route is “${spaced(route)}”, which changes no system. Propose another route first.`,
      );
  },
};
