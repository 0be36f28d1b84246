import type { FunctionTool } from '@openai/agents';
import { isObject } from '#core/json/json.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { NotApproved, runIfApproved, type ApprovalOptions } from './approval.ts';

export type { ApprovalOptions };

type Invoked<Context> = Pick<FunctionTool<Context>, 'name' | 'description' | 'parameters' | 'invoke'>;

/** Puts a function tool of OpenAI Agents behind policy and gates. A refusal is the tool's answer, since an error would end the run. */
export function withApproval<Tool extends Invoked<never>>(tool: Tool, options: ApprovalOptions = {}): Tool {
  const own = { description: tool.description, schema: { ...tool.parameters } };
  const invoke: Invoked<never>['invoke'] = async (context, input, details) => {
    let given: unknown;
    try {
      given = parseStrictJson(input);
    } catch (error) {
      return `This call did not run. ${(error as Error).message}`;
    }
    const call = {
      source: 'OpenAI Agents',
      tool: tool.name,
      arguments: isObject(given) ? given : { input: given },
      own,
      signal: details?.signal,
    };
    return runIfApproved(options, call, () => tool.invoke(context, input, details)).catch((error: Error) =>
      error instanceof NotApproved ? error.message : Promise.reject(error),
    );
  };
  return { ...tool, invoke };
}
