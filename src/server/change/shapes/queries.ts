import { scopeOf } from '#core/access/can.ts';
import { check as checkShape } from '#core/contract-rules/write-shape.ts';
import { hasExpired, type AuditContext } from '#core/writes/auditor.ts';
import type { Shape, WriteShape } from '#generated/api.ts';
import { requireReach } from '#server/platform/auth/access.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { AgentAccess, Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { badField, notFound, refuseInvalid } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { isOnCase } from '#server/work/index.ts';
import { useOfShape } from '../writes/lists.ts';
import type { ShapeRow } from './tables.ts';

export function documentOf(row: ShapeRow): WriteShape {
  return JSON.parse(row.document) as WriteShape;
}

export function requireSoundShape(shape: WriteShape): WriteShape {
  // What a gate shows of a tool must be the server's own finding.
  if (shape.steps.some(({ kind }) => kind === 'tool'))
    badField('/shape/steps', 'tool_in_shape', 'cannot call a tool. Send the call to /tool-calls');
  refuseInvalid(
    checkShape(shape).map((found) => ({ ...found, pointer: `/shape${found.pointer}` })),
    422,
    'invalid_shape',
  );
  return shape;
}

export async function findShape(db: Database, id: string): Promise<ShapeRow> {
  return (
    (await db.selectFrom('shapes').selectAll().where('id', '=', id).executeTakeFirst()) ??
    notFound('shape', id)
  );
}

export function newestShapeNamed(db: Database, name: string): Promise<ShapeRow | undefined> {
  return db
    .selectFrom('shapes')
    .selectAll()
    .where('name', '=', name)
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
}

/** Whatever its state: the auditor is the one to say that it is not in force. */
export async function findShapeNamed(db: Database, name: string): Promise<{ id: string; shape: WriteShape }> {
  const row =
    (await newestShapeNamed(db, name.trim())) ??
    badField('/shape', 'unknown_shape', 'is not the name of any shape');
  return { id: row.id, shape: documentOf(row) };
}

export async function standingOf(db: Database, id: string): Promise<AuditContext['standing']> {
  const { state } = await findShape(db, id);
  return state === 'approved' || state === 'revoked' ? state : 'unapproved';
}

export async function presentShape({ db, now }: Reader, row: ShapeRow): Promise<Shape> {
  const { position, name, document, connector_id, ...shown } = row;
  const shape = documentOf(row);
  const actor = await actorsOf(db, [row.proposed_by]);
  const use = await useOfShape(db, row.id);
  return {
    ...shown,
    ...use,
    shape,
    expired: hasExpired(shape.expires_at, now),
    proposed_by: actor(row.proposed_by),
  };
}

/** A shape serves every case, and may name rows of its connector. An agent can always follow its own proposal. */
export const shapeAccess: AgentAccess = async (reader, id, operationId) => {
  const row = await findShape(reader.db, id);
  const isOwn = row.proposed_by === reader.actor.id && (await isOnCase(reader, row.case_id));
  if (operationId !== 'getShape' || !isOwn) requireReach(reader, row.connector_id);
};

export const getShape = query('getShape', async (reader, { params }) =>
  presentShape(reader, await findShape(reader.db, params.id)),
);

export const listShapes = query('listShapes', async (reader, { query: filter }) => {
  let select = reader.db.selectFrom('shapes').selectAll();
  if (filter.state) select = select.where('state', 'in', filter.state);
  if (filter.name) select = select.where('name', '=', filter.name);
  const { connectors } = scopeOf(reader.actor);
  // No connector has an empty id, and PostgreSQL takes no empty list.
  if (connectors) select = select.where('connector_id', 'in', ['', ...connectors]);
  const { items, next } = await newestFirst(select, 'position', filter);
  return { items: await Promise.all(items.map((row) => presentShape(reader, row))), next };
});
