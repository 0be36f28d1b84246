import { hashJson } from '#core/json/hash.ts';
import { excerpt } from '#core/text/words.ts';
import { resultOf } from '#core/writes/effect.ts';
import { obstacleToReverting } from '#core/writes/states.ts';
import { teardownOf } from '#core/writes/teardown.ts';
import type { WriteShapeStep } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { preparedCommand, type Input } from '#server/platform/handlers.ts';
import { conflict, requireCurrent } from '#server/platform/problem.ts';
import { findWorkableCase } from '#server/work/index.ts';
import { findConnector } from '../connectors/registry.ts';
import { updateWrite } from './advance.ts';
import { movedAway } from './clearance.ts';
import { withPages } from './effects.ts';
import { shapeForOnce, type Proposal } from './proposal.ts';
import { contentsOf, findWrite } from './queries.ts';
import type { WriteRow } from './tables.ts';
import { hasMoved } from './target-identity.ts';
import { prepareWrite, submitWrite } from './write-path.ts';

async function findRevertible(reader: Reader, { params, body }: Input<'revertWrite'>): Promise<WriteRow> {
  const write = await findWrite(reader.db, params.id);
  const obstacle = obstacleToReverting(write);
  if (obstacle) conflict('not_revertible', obstacle);
  requireCurrent(write, body);
  if ((await findConnector(reader, write.connector_id))?.targetHash !== write.target_hash) {
    conflict('not_revertible', movedAway(write));
  }
  return write;
}

/** A plain write is taken back by its own steps in reverse. Where those would not restore all of it, its effect is. */
async function prepareRevert(reader: Reader, write: WriteRow, why: string): Promise<Proposal> {
  const onCase = await findWorkableCase(reader, write.case_id);
  const target = await findConnector(reader, write.connector_id);
  if (target && (await hasMoved(reader.services, write, target.connector)))
    conflict('not_revertible', movedAway(write));
  const contents = await contentsOf(reader.db, write.id);
  const restores = await withPages(reader.db, resultOf(contents));
  if (restores.effect.tables.length === 0)
    conflict('not_revertible', `${write.id} changed no rows that could be seen.`);

  const title = excerpt(`Revert ${write.id}: ${write.title}`, 200);
  const prepare = (steps: WriteShapeStep[]): Promise<Proposal> => {
    const shape = shapeForOnce(reader, onCase, {
      name: 'revert',
      title,
      connector: write.connector_id,
      form: write.form,
      steps,
    });
    return prepareWrite(reader, onCase, {
      title,
      why,
      reverts: write.id,
      shape,
      parameters: {},
      shapeId: null,
      restores,
    });
  };
  const teardown = teardownOf(contents.packet.steps, contents.changes);
  const plain = teardown.length > 0 ? await prepare(teardown) : undefined;
  if (plain && !plain.refusal && plain.rehearsed?.packet.effect?.stays?.length === 0) return plain;
  return prepare([{ kind: 'restore', write_id: write.id, effect_hash: hashJson(restores.effect) }]);
}

export const revertWrite = preparedCommand(
  'revertWrite',
  async (reader, input) => prepareRevert(reader, await findRevertible(reader, input), input.body.reason),
  async (change, input, proposal) => {
    const write = await findRevertible(change, input);
    const revert = await submitWrite(change, write.case_id, proposal);
    if (revert.state !== 'refused') await updateWrite(change, write, { reverted_by: revert.id });
    return revert;
  },
);
