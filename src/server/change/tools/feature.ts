import type { ToolCall } from '#generated/api.ts';
import { requireReach } from '#server/platform/auth/access.ts';
import type { Change } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, preparedCommand, query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { notFound } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { findCase, findWorkableCase, requireOnCase } from '#server/work/index.ts';
import { findConnector } from '../connectors/registry.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';
import { contentsOf } from '../writes/queries.ts';
import { findCall, findSameCall, presentCall } from './calls.ts';
import { prepareConnectorCall } from './connector-tools.ts';
import { acceptTool, presentTool, toolsOf, watchDefinitions } from './definitions.ts';
import { askToRun, clearToRun, reportResult } from './own-tools.ts';
import { caseForCall } from './sessions.ts';
import { migrations } from './tables.ts';

const listTools = query('listTools', async (reader, { params: { id } }) => {
  if (reader.actor.kind === 'agent')
    await refuseIfStopped(reader, { agent_id: reader.actor.id, connector_id: id });
  const tools = await toolsOf(reader, (await findConnector(reader, id)) ?? notFound('connector', id), true);
  return { items: await Promise.all(tools.map((tool) => presentTool(reader.db, id, tool))) };
});

const callTool = preparedCommand(
  'callTool',
  async (reader, { body }): Promise<(change: Change) => Promise<ToolCall>> => {
    const { connector } = body;
    if (connector) requireReach(reader, connector);
    const earlier = await findSameCall(reader, body);
    if (earlier) return (change) => presentCall(change, earlier);
    const onCase = await caseForCall(reader, body);
    const finish = connector ? await prepareConnectorCall(reader, onCase, { ...body, connector }) : undefined;
    return async (change) => {
      // The route names no case, so nothing else has looked again since the wait.
      await requireOnCase(change, onCase.id);
      if (finish) return finish(change);
      const twin = await findSameCall(change, body);
      return twin
        ? presentCall(change, twin)
        : askToRun(change, await findWorkableCase(change, onCase.id), body);
    };
  },
  (change, _input, finish) => finish(change),
);

const getCall = query('getToolCall', async (reader, { params: { id }, query: { wait } }) => {
  const row = await findCall(reader, id);
  return longPoll(reader, {
    seconds: wait,
    read: () => presentCall(reader, row),
    isPending: ({ state }) => state === 'pending',
    wakeOn: (event) => event.write_id === row.write_id || event.gate_id === row.gate_id,
  });
});

const collect = command('collectToolCall', async (change, { params: { id }, body }) => {
  const row = await findCall(change, id);
  const call = await presentCall(change, row);
  if (call.state === 'pending') return call;
  const isOwn = call.state === 'ready' && !row.write_id;
  const onCase = await (isOwn ? findWorkableCase(change, row.case_id) : findCase(change.db, row.case_id));
  if (isOwn) await refuseIfStopped(change, { module: onCase.module, agent_id: row.agent_id });
  await updateRow(change.db, 'tool_calls', id, { collected_at: row.collected_at ?? change.now });
  if (isOwn) return { ...call, ...(await clearToRun(change, onCase, row, body.call_id)) };
  if (call.state === 'refused') return call;
  return {
    ...call,
    state: 'done' as const,
    output: (await contentsOf(change.db, row.write_id ?? '')).output ?? undefined,
  };
});

export const feature: Feature = {
  migrations,
  agentAccess: {
    async '/tool-calls/{id}'(reader, id) {
      const { case_id, connector_id } = await findCall(reader, id);
      await requireOnCase(reader, case_id);
      if (connector_id) requireReach(reader, connector_id);
    },
  },
  handlers: [listTools, acceptTool, callTool, getCall, collect, reportResult],
  jobs: [watchDefinitions],
};
