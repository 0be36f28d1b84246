import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { decodeUtf8 } from '#core/json/strict-json.ts';
import { formatBytes } from '#core/service/limits.ts';
import type { GateComment } from '#generated/api.ts';
import type { Agent } from '../index.ts';
import { brief } from './brief.ts';
import { CALLS, WAITS, type Wait } from './catalogue.ts';
import { findOperation, type Contracts, type Operation, type Schema } from './operations.ts';

type Given = Record<string, unknown>;

export interface AgentTool {
  definition: Tool;
  call(agent: Agent, given: Given): Promise<CallToolResult['content']>;
}

/** Well inside the 60 seconds after which the official client gives up on a call. */
const LONGEST_WAIT_S = 25;
const LARGEST_PAPER_BYTES = 256 * 1024;

const say = (text: string): { type: 'text'; text: string } => ({ type: 'text', text });
const show = (value: unknown): { type: 'text'; text: string } => say(JSON.stringify(brief(value)));

function define(
  name: string,
  operation: Omit<Operation, 'route' | 'queryNames'>,
  extra: Record<string, Schema> = {},
): Tool {
  const { description, properties, required, method } = operation;
  return {
    name,
    description,
    inputSchema: {
      type: 'object',
      additionalProperties: false,
      required,
      properties: { ...properties, ...extra },
    },
    annotations: { readOnlyHint: method === 'get' || name === 'read_rows' },
  };
}

async function send(
  { api }: Agent,
  operation: Operation,
  { idempotency_key, wait, ...given }: Given,
): Promise<unknown> {
  const { method, route, idName = '', queryNames } = operation;
  const { [idName]: id, ...fields } = given;
  const part = (inQuery: boolean): Given =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => queryNames.includes(name) === inQuery));
  // The route is known only at run time, and the server validates what is sent.
  const request = api.request as (method: string, route: string, init: object) => Promise<{ data?: unknown }>;
  const { data } = await request(method, route, {
    params: { path: { id }, query: { ...part(true), wait } },
    ...(method === 'post' && { body: part(false), headers: { 'Idempotency-Key': idempotency_key } }),
  });
  return data;
}

function callTool(name: string, operation: Operation): AgentTool {
  const idempotency_key = {
    type: 'string',
    description: 'Repeat a call under the same key, and it happens once.',
  };
  return {
    definition: define(name, operation, operation.method === 'post' ? { idempotency_key } : {}),
    // Rows always come in pages, since a model reads all that it is given.
    call: async (agent, given) => [
      show(await send(agent, operation, name === 'read_rows' ? { cursor: '0', ...given } : given)),
    ],
  };
}

function waitTool(name: string, wait: Wait, operation: Operation): AgentTool {
  const seconds = { type: 'integer', minimum: 0, maximum: LONGEST_WAIT_S, default: LONGEST_WAIT_S };
  return {
    definition: define(name, { ...operation, description: wait.description }, { seconds }),
    async call(agent, { seconds = LONGEST_WAIT_S, ...given }) {
      const held = { ...given, wait: Math.min(Number(seconds), LONGEST_WAIT_S) };
      const found = (await send(agent, operation, held)) as {
        id: string;
        state: string;
        questions?: GateComment[];
      };
      if (!wait.isPending(found.state, given)) return [show(found)];
      const { id, state, questions } = found;
      const next = `${id} is still pending. Do not go ahead; ${questions ? 'answer the questions with comment_on_gate, and ' : ''}call ${name} again.`;
      return [show({ status: 'still pending', id, state, questions, next })];
    },
  };
}

function readPaperTool(contracts: Contracts): AgentTool {
  const description =
    'Read a paper, by default its latest version. Its hash is checked, and the opening recorded.';
  return {
    definition: define('read_paper', { ...findOperation('getPaper', contracts), description }),
    async call(agent, { paper_id, ...which }) {
      const { paper, bytes } = await agent.readPaper(String(paper_id), which);
      const isText = ['json', 'markdown', 'text'].includes(paper.format);
      if (isText && bytes.length <= LARGEST_PAPER_BYTES) return [show(paper), say(decodeUtf8(bytes))];
      return [
        show(paper),
        say(`Not shown: this tool gives text of up to ${formatBytes(LARGEST_PAPER_BYTES)}.`),
      ];
    },
  };
}

function contractTool(contracts: Contracts): AgentTool {
  const names = [...contracts.keys()].sort();
  return {
    definition: define('get_contract', {
      method: 'get',
      description:
        'The JSON Schema that a paper must meet. get_journey names the contracts that a stage needs.',
      properties: { name: { type: 'string', enum: names } },
      required: ['name'],
    }),
    call(_agent, { name }) {
      const schema = contracts.get(String(name));
      if (!schema) throw new Error(`The name must be one of: ${names.join(', ')}.`);
      return Promise.resolve([show(schema)]);
    },
  };
}

export function agentTools(contracts: Contracts): AgentTool[] {
  return [
    ...Object.entries(CALLS).map(([name, id]) => callTool(name, findOperation(id, contracts))),
    ...Object.entries(WAITS).map(([name, wait]) =>
      waitTool(name, wait, findOperation(wait.operation, contracts)),
    ),
    readPaperTool(contracts),
    contractTool(contracts),
  ];
}
