import { startWriteServer } from '#server/change/writes/testing/write-server.ts';
import { MASKS, STAFF_SCHEMA } from './staff-schema.ts';

/** A server whose connector `hr` reaches that schema. Its agent may see neither class. */
export async function startMaskedServer(open, { masks = MASKS, env = {} } = {}) {
  const target = await open();
  const { kind, file } = target.settings;
  await target.exec(STAFF_SCHEMA[kind]);
  const server = await startWriteServer({
    env: { ...env, COUNTERSIGN_CONNECTOR_HR: file ?? target.environment.TARGET_URL },
  });
  const { as, caseId, decideGate, outcomeOf } = server;
  const settings = {
    title: 'People',
    kind,
    address_env: 'COUNTERSIGN_CONNECTOR_HR',
    tables: ['staff', 'badges', 'suppliers'],
    masked_columns: masks,
  };
  let { row_version } = await as('admin').run('/control/connectors', { id: 'hr', settings });

  return {
    ...server,
    target,
    write: (sql) =>
      as('agent').run(`/cases/${caseId}/writes`, {
        title: 'Correct it',
        why: 'It is wrong.',
        connector: 'hr',
        sql,
      }),
    async rowsOf(sql) {
      const { value, reason } = await as('agent').run(`/cases/${caseId}/reads`, { connector: 'hr', sql });
      return value ?? reason;
    },
    async run(write) {
      if (write.state !== 'gated') return write;
      await decideGate(write.gate_id);
      return outcomeOf(write);
    },
    async edit(changes) {
      ({ row_version } = await as('admin').run('/control/connectors/hr', {
        row_version,
        settings: { ...settings, ...changes },
      }));
    },
    async setTerms(agent, terms) {
      const entry = await as('admin').read(`/control/register/${agent}`);
      await as('admin').run(`/control/register/${agent}`, { ...terms, row_version: entry.row_version });
    },
  };
}
