// Cases of the benchmark's data that are worked as a runner works them, through the routes. Each leaves nine records.
import { castClients } from '#mock/cast-calls.ts';
import { scriptedSend } from '#mock/in-process.ts';
import { People } from '#mock/people.ts';
import { bodyOf } from '#sdk/link.ts';

const RUNNER = 'benchmark';

export function runnerCases(server) {
  const clients = castClients(server, { send: scriptedSend(server.app), retryForMs: 0 });
  const people = new People((persona) => clients(persona).api);
  const post = (path, id, body) => bodyOf(people.as('agent').POST(path, { params: { path: { id } }, body }));

  async function takeTurns({ id, stage }, tools) {
    const transcript = [];
    for (const [revision, tool] of tools.entries()) {
      const calls = [{ tool, arguments: JSON.stringify({ case_id: id }) }];
      transcript.push({ role: 'assistant', calls });
      const spent = { input_tokens: 1800 + 300 * revision, output_tokens: 90, ms: 1400 };
      // A checkpoint with no state gives the lease up, and leaves the task waiting.
      await post('/cases/{id}/task/lease', id, { runner: RUNNER });
      await post('/cases/{id}/task/checkpoint', id, {
        runner: RUNNER,
        revision,
        memory: { transcript },
        turn: { number: revision + 1, stage, model: 'mock', profile: 'support', version: 1, calls, ...spent },
      });
    }
  }

  return {
    people,
    waiting: (row) => takeTurns(row, ['read', 'open_gate']),
    /** The write changes a product of its own, so that a search by row finds one write. */
    async withWrite(row, product, approver) {
      await takeTurns(row, ['read', 'propose_write']);
      const { id, gate_id } = await post('/cases/{id}/writes', row.id, {
        title: `Correct the stock of product ${product}`,
        why: 'The count found one more.',
        connector: 'shop',
        sql: `update products set stock = stock + 1 where id = ${product}`,
      });
      await people.decide(approver, gate_id, 'approve');
      await server.services.jobs.idle();
      const { state, reason } = await bodyOf(
        people.as('agent').GET('/writes/{id}', { params: { path: { id } } }),
      );
      if (state !== 'committed') throw new Error(`${id} is ${state}. ${reason}`);
    },
    async withToolCall(row, number, approver) {
      await takeTurns(row, ['read', 'read', 'send_letter']);
      const call = { case_id: row.id, tool: 'send_letter', arguments: { policy: number }, own: {} };
      const { id, gate_id } = await post('/tool-calls', undefined, call);
      await people.decide(approver, gate_id, 'approve');
      await post('/tool-calls/{id}/collect', id, { call_id: id });
      await post('/tool-results', undefined, { call_id: id, failed: false, text: 'The letter was sent.' });
    },
  };
}
