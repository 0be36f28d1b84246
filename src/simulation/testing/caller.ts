import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { apiClient } from '#server/testing/api-client.ts';

const RETRY_MS = 50;

const isAcknowledged = ({ status }) => status < 300;

/**
 * Calls as a careful client does: again and again under one key, until a server answers. So the journal knows
 * the fate of every command.
 */
export function callerIn({ servers, journal, count, ended, wasInTrouble }, dice) {
  async function untilAnswered(persona, call) {
    for (let turn = dice.below(servers.length); ; turn++) {
      const [server, sentAt] = [servers[turn % servers.length], Date.now()];
      const client = apiClient(server.url, `demo-${persona}`);
      const answer = server.isPaused() ? undefined : await call(client).catch(() => undefined);
      const isExcused = answer?.body?.code === 'store_unavailable' && wasInTrouble(sentAt, Date.now());
      // A server that is shutting down says 503, in Fastify's words and not as a problem with a code.
      if (answer && !isExcused && (answer.status !== 503 || answer.body.code)) {
        expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(500);
        return answer;
      }
      count('retries');
      await setTimeout(RETRY_MS, undefined, { signal: ended });
    }
  }

  async function read(path, persona = 'auditor') {
    const { status, body } = await untilAnswered(persona, (client) => client.get(path));
    expect(status, `${path}: ${JSON.stringify(body)}`).toBe(200);
    return body;
  }

  const send = ({ persona, path, body, key }) =>
    untilAnswered(persona, (client) => client.post(path, body, { key }));

  async function sendTwice(command) {
    count('duplicates');
    const answers = await Promise.all([send(command), send(command)]);
    const [first, second = first] = answers.filter(isAcknowledged);
    expect(second?.body, `both copies of ${command.path} get one answer`).toEqual(first?.body);
    return first ?? answers[0];
  }

  return {
    read,
    send,
    async readAll(path, cursorName = 'cursor', next = undefined, persona = undefined) {
      const items = [];
      do {
        const page = await read(
          `${path}?limit=500${next === undefined ? '' : `&${cursorName}=${encodeURIComponent(next)}`}`,
          persona,
        );
        items.push(...page.items);
        next = page.next;
      } while (next);
      return items;
    },
    /** Gives the response, or undefined for a refusal. `notes` go into the journal with it. */
    async command(persona, path, body, notes = {}) {
      const command = { persona, path, body, key: randomUUID() };
      const answer = await (dice.chance(15) ? sendTwice(command) : send(command));
      expect(answer.status, `${path}: ${answer.body.detail}`).not.toBe(400);
      const response = isAcknowledged(answer) ? answer.body : undefined;
      journal.push({ ...command, ...notes, response });
      count(response ? 'commands acknowledged' : 'commands refused');
      return response;
    },
  };
}
