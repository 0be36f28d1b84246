import { join } from 'node:path';
import Database from 'better-sqlite3';
import { shapeOf, whereId } from '#core/writes/testing/examples.ts';

const NEVER = '2099-01-01T00:00:00Z';

/** A shape for the mock's policy database that any case of the type `general` may use. */
export const lastingShape = (steps, overrides = {}) =>
  shapeOf(steps, { case_types: ['general'], expires_at: NEVER, ...overrides });

/** Sets one column of one row, both named by the parameters `id` and `value`. */
export const settingShape = (table, column, overrides = {}) =>
  lastingShape(
    [{ action: 'update', table, values: { [column]: { param: 'value' } }, where: whereId({ param: 'id' }) }],
    {
      name: `set-${column.replace('_', '-')}`,
      title: `Set the ${column} of one row`,
      parameters: { id: { type: 'integer' }, value: { type: 'text' } },
      ...overrides,
    },
  );

/** Runs SQL on the mock's policy database behind the server's back. */
export function onPolicyDatabase(dataDir, sql) {
  const database = new Database(join(dataDir, 'targets/policies.db'));
  try {
    const statement = database.prepare(sql);
    return statement.reader ? statement.all() : statement.run();
  } finally {
    database.close();
  }
}

/** The usual steps of a write, on one new case, for any server with `as`, `openCase` and `decide`. */
export async function writeSteps({ as, openCase, decide }, caseFields = {}) {
  const { id: caseId } = await openCase(caseFields);
  const decideGate = async (id, decision = 'approve', persona = 'approver') =>
    decide(
      persona,
      await as(persona).read(`/gates/${id}`),
      decision,
      decision === 'approve' ? undefined : 'Not this',
    );
  return {
    caseId,
    decideGate,
    propose: (shape, parameters = {}, more = {}) =>
      as('agent').run(`/cases/${caseId}/writes`, {
        title: 'Correct the record',
        why: 'It is wrong.',
        shape,
        parameters,
        ...more,
      }),
    outcomeOf: ({ id }) => as('agent').read(`/writes/${id}?wait=50`),
    async approveShape(shape) {
      const { id, gate_id } = await as('agent').run(`/cases/${caseId}/shapes`, {
        shape,
        why: 'It comes up often.',
      });
      await decideGate(gate_id);
      return as('agent').read(`/shapes/${id}`);
    },
  };
}
