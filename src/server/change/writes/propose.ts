import type { Gate, NewWrite } from '#generated/api.ts';
import { readGate } from '#server/approval/index.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { preparedCommand } from '#server/platform/handlers.ts';
import { badField } from '#server/platform/problem.ts';
import { findWorkableCase, type CaseRow } from '#server/work/index.ts';
import { findShapeNamed, requireSoundShape } from '../shapes/queries.ts';
import { shapeForOnce, type Draft } from './proposal.ts';
import { findWrite } from './queries.ts';
import { prepareWrite, submitWrite } from './write-path.ts';

/** A write comes as plain SQL, as the name of an approved shape, or with a shape of its own. */
async function shapeAskedFor(
  reader: Reader,
  onCase: CaseRow,
  { title, shape, connector, sql }: NewWrite,
): Promise<Pick<Draft, 'shape' | 'shapeId'>> {
  if (shape === undefined) {
    const steps = [
      {
        kind: 'statement' as const,
        sql: sql ?? badField('/sql', 'required', 'is required, with a connector, unless a shape is given'),
      },
    ];
    const own = { name: 'sql', title: title.trim(), form: 'A' as const, steps };
    return {
      shapeId: null,
      shape: shapeForOnce(reader, onCase, {
        ...own,
        connector: connector ?? badField('/connector', 'required', 'is required with sql'),
      }),
    };
  }
  if (sql !== undefined || connector !== undefined)
    badField(
      sql === undefined ? '/connector' : '/sql',
      'shape_or_sql',
      'cannot be given together with a shape, which has its own',
    );
  if (typeof shape !== 'string') return { shapeId: null, shape: requireSoundShape(shape) };
  const found = await findShapeNamed(reader.db, shape);
  return { shapeId: found.id, shape: found.shape };
}

async function gateToRevise(change: Change, caseId: string, writeId: string): Promise<Gate> {
  const { gate_id, case_id } = await findWrite(change.db, writeId);
  if (gate_id === null || case_id !== caseId)
    badField('/supersedes', 'not_revisable', 'must be a write of this case that went to a gate');
  return readGate(change, gate_id);
}

export const proposeWrite = preparedCommand(
  'proposeWrite',
  async (reader, { params, body }) => {
    const { title, why, uncertainties, supersedes, parameters = {} } = body;
    const onCase = await findWorkableCase(reader, params.id);
    const words = { title: title.trim(), why, ...(uncertainties && { uncertainties }) };
    return prepareWrite(reader, onCase, {
      ...words,
      parameters,
      supersedes,
      ...(await shapeAskedFor(reader, onCase, body)),
    });
  },
  async (change, { params, body }, proposal) =>
    submitWrite(
      change,
      params.id,
      proposal,
      body.supersedes ? await gateToRevise(change, params.id, body.supersedes) : undefined,
    ),
);
