import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { putPolicy } from '#server/change/policies/in-force.ts';
import { onPolicyDatabase, writeSteps } from './proposals.ts';

export async function startWriteServer(options) {
  const server = await startTestServer(options);
  const sql = (text) => onPolicyDatabase(server.dataDir, text);
  return {
    ...server,
    ...(await writeSteps(server)),
    sql,
    cell: (table, column, id) => sql(`select ${column} from ${table} where id = ${id}`)[0][column],
    kindsOf: async ({ id }) =>
      (await server.records()).filter(({ target }) => target.id === id).map(({ kind }) => kind),
    putRule: (effect, more = {}) =>
      transact(server.services, SYSTEM, (change) =>
        putPolicy(change, {
          schema_version: 1,
          name: 'default',
          rules: [{ id: 'only', when: 'true', effect, reason: 'The only rule.', ...more }],
        }),
      ),
  };
}
