// A connector's tool is a read if an admin has said so. Any other call is a write, which the server makes.
import type { Result } from '#connectors/result.ts';
import { hashJson } from '#core/json/hash.ts';
import { titleOfCall, type Call } from '#core/tools/arguments.ts';
import { checkFor, textOfOutput } from '#core/tools/checks.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type { NewToolCall, ToolCall, ToolOutput, WriteShapeToolAbout } from '#generated/api.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { recordOnCase, type CaseRow } from '#server/work/index.ts';
import { findConnector, type FoundConnector } from '../connectors/registry.ts';
import { permissionFor } from '../policies/permission.ts';
import { shapeForOnce } from '../writes/proposal.ts';
import { prepareWrite, submitWrite } from '../writes/write-path.ts';
import { addCall, findSameCall, presentCall } from './calls.ts';
import { toolsOf, type KnownTool } from './definitions.ts';

/** Longer texts are shown whole, and not as a diff. */
const LONGEST_BEFORE = 200_000;

export const isRead = ({ settings }: FoundConnector, tool: KnownTool | undefined): boolean =>
  tool !== undefined && !tool.isChanged && (settings.read_tools ?? []).includes(tool.definition.name);

async function read(
  reader: Reader,
  { id, module, case_type }: CaseRow,
  target: FoundConnector,
  { tool, arguments: params }: Call,
): Promise<Result<ToolOutput>> {
  const facts = completeFacts({
    connector: target.id,
    operations: ['read'],
    module,
    case_type,
    agent: reader.actor.id,
    tool,
    params,
  });
  const { effect, reason } = await permissionFor(reader, { facts, target, caseId: id });
  if (effect !== 'allow') return { ok: false, refusal: { code: 'not_allowed', reason } };
  return target.connector.read({ tool, arguments: params }) as Promise<Result<ToolOutput>>;
}

async function aboutCall(
  reader: Reader,
  onCase: CaseRow,
  target: FoundConnector,
  tools: KnownTool[],
  call: Call,
): Promise<WriteShapeToolAbout> {
  const named = (name?: string): KnownTool | undefined =>
    tools.find(({ definition }) => definition.name === name);
  const { definition, isChanged } = named(call.tool) as KnownTool;
  const [, pairing] =
    Object.entries(target.settings.tool_checks ?? {}).find(([name]) => name === call.tool) ?? [];
  const check =
    pairing && isRead(target, named(pairing.tool)) ? checkFor(pairing, call.arguments) : undefined;
  // It is the agent's own read, since the agent can see the packet.
  const now = check?.match === 'equals' ? await read(reader, onCase, target, check) : undefined;
  const before = now?.ok && !now.value.isError ? textOfOutput(now.value) : undefined;
  return {
    ...(definition.description && { description: definition.description }),
    schema: definition.inputSchema,
    ...(isChanged && { changed: true }),
    ...(check && { check }),
    ...(before !== undefined && before.length <= LONGEST_BEFORE && { before }),
  };
}

/** Does all that waits on the upstream, and gives what is left for the command's transaction. */
export async function prepareConnectorCall(
  reader: Reader,
  onCase: CaseRow,
  wanted: NewToolCall & { connector: string },
): Promise<(change: Change) => Promise<ToolCall>> {
  const { connector: id, tool: name, arguments: given } = wanted;
  const target =
    (await findConnector(reader, id)) ?? badField('/connector', 'unknown_connector', 'is not a connector');
  const tools = await toolsOf(reader, target);
  const tool =
    tools.find(({ definition }) => definition.name === name) ??
    badField('/tool', 'unknown_tool', `is not a tool of ${id}`);

  if (isRead(target, tool)) {
    const answer = await read(reader, onCase, target, wanted);
    const outcome = answer.ok
      ? ({ state: 'done', output: answer.value } as const)
      : ({ state: 'refused', reason: answer.refusal.reason } as const);
    const hashes = { query: hashJson(given), result: hashJson(outcome) };
    return async (change) => {
      const action = { requested: 'read', actual: answer.ok ? 'read' : 'refused' };
      await recordOnCase(change, onCase, {
        kind: 'read.executed',
        target: { type: 'connector', id },
        action,
        lineage: { tool: name },
        hashes,
      });
      return { id: null, case_id: onCase.id, ...outcome };
    };
  }

  const call = { tool: name, arguments: given };
  const step = {
    kind: 'tool' as const,
    ...call,
    definition_hash: tool.definition_hash,
    about: await aboutCall(reader, onCase, target, tools, call),
  };
  const title = titleOfCall(call);
  const shape = shapeForOnce(reader, onCase, {
    name: 'tool',
    title,
    connector: id,
    form: 'E',
    steps: [step],
  });
  const proposal = await prepareWrite(reader, onCase, {
    title,
    why: 'A tool call gives no reason.',
    shape,
    parameters: {},
    shapeId: null,
  });
  return async (change) => {
    // Its twin may have arrived meanwhile.
    const twin = await findSameCall(change, wanted);
    if (twin) return presentCall(change, twin);
    const { id: write_id, gate_id } = await submitWrite(change, onCase.id, proposal);
    return presentCall(change, await addCall(change, onCase.id, wanted, { write_id, gate_id }));
  };
}
