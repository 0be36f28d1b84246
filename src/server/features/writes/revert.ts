import { secondsAfter } from '../../../core/instant.ts';
import { excerpt } from '../../../core/words.ts';
import { obstacleToReverting } from '../../../core/writes/states.ts';
import { teardownOf } from '../../../core/writes/teardown.ts';
import type { WriteShape } from '../../../generated/api.ts';
import type { Reader } from '../../platform/context.ts';
import { preparedCommand, type Input } from '../../platform/handlers.ts';
import { conflict, requireCurrent } from '../../platform/problem.ts';
import { findWorkableCase } from '../cases/queries.ts';
import { findConnector } from '../connectors/registry.ts';
import { updateWrite } from './advance.ts';
import { submitWrite } from './propose.ts';
import { contentsOf, findWrite } from './queries.ts';
import { rehearse } from './rehearse.ts';
import type { WriteRow } from './tables.ts';

/** Longer than its gate stays open, with room to wait out a stop. */
const SHAPE_LIFETIME_S = 14 * 86_400;

async function findRevertible(reader: Reader, { params, body }: Input<'revertWrite'>): Promise<WriteRow> {
  const write = await findWrite(reader.db, params.id);
  const obstacle = obstacleToReverting(write);
  if (obstacle) conflict('not_revertible', obstacle);
  requireCurrent(write, body);
  if ((await findConnector(reader, write.connector_id))?.targetHash !== write.target_hash) {
    conflict('not_revertible', `${write.connector_id} now points at another system.`);
  }
  return write;
}

export const revertWrite = preparedCommand(
  'revertWrite',
  async (reader, input) => {
    const write = await findRevertible(reader, input);
    const onCase = await findWorkableCase(reader, write.case_id);
    const { packet, changes } = await contentsOf(reader.db, write.id);
    const undoes = { steps: packet.steps, changes };
    const steps = teardownOf(undoes).map((step) => ({ ...step, count: '1' }));
    if (steps.length === 0) conflict('not_revertible', `${write.id} changed no rows.`);

    const title = excerpt(`Revert ${write.id}: ${write.title}`, 200);
    const shape: WriteShape = {
      schema_version: 1,
      name: 'revert',
      title,
      connector: write.connector_id,
      form: write.form,
      parameters: {},
      steps,
      case_types: [onCase.case_type],
      expires_at: secondsAfter(reader.now, SHAPE_LIFETIME_S),
    };
    return rehearse(reader, onCase, {
      title,
      why: input.body.reason,
      reverts: write.id,
      shape,
      parameters: {},
      shapeId: null,
      undoes,
    });
  },
  async (change, input, rehearsal) => {
    const write = await findRevertible(change, input);
    const revert = await submitWrite(change, write.case_id, rehearsal);
    if (revert.state !== 'refused') await updateWrite(change, write, { reverted_by: revert.id });
    return revert;
  },
);
