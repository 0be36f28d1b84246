import { asSchema, type ToolExecutionOptions, type ToolSet } from 'ai';
import { runIfApproved, type ApprovalOptions } from './approval.ts';

export type { ApprovalOptions };

/** A tool may give its result in stages, of which the last counts. */
async function finalResult(result: unknown): Promise<unknown> {
  if (typeof result !== 'object' || result === null || !(Symbol.asyncIterator in result)) return result;
  let last: unknown;
  for await (const stage of result as AsyncIterable<unknown>) last = stage;
  return last;
}

/** Puts the AI SDK's tools behind policy and gates. A refusal reaches the model as the tool's error. */
export function withApproval<Tools extends ToolSet>(tools: Tools, options: ApprovalOptions = {}): Tools {
  const wrapped = Object.entries(tools).map(([name, tool]) => {
    const { description, inputSchema } = tool;
    const run = tool.execute?.bind(tool) as
      ((input: unknown, context: ToolExecutionOptions) => unknown) | undefined;
    if (!run) throw new Error(`${name} has no execute function, so Countersign could not hold it back.`);
    async function execute(input: Record<string, unknown>, context: ToolExecutionOptions): Promise<unknown> {
      const own = { description, schema: { ...(await asSchema<unknown>(inputSchema).jsonSchema) } };
      const call = { source: 'the AI SDK', tool: name, arguments: input, own, signal: context.abortSignal };
      return runIfApproved(options, call, async () => finalResult(await run?.(input, context)));
    }
    return [name, { ...tool, execute }];
  });
  return Object.fromEntries(wrapped) as Tools;
}
