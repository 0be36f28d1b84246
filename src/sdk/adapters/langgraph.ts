import type { StructuredToolInterface } from '@langchain/core/tools';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { isObject } from '#core/json/json.ts';
import { runIfApproved, type ApprovalOptions } from './approval.ts';

export type { ApprovalOptions };

/** What a subclass of StructuredTool implements. It gets the arguments once they are parsed. */
interface Body {
  _call(input: unknown, manager: unknown, config?: { signal?: AbortSignal }): Promise<unknown>;
}

/** Puts a LangGraph tool behind policy and gates. A ToolNode gives a refusal to the model as the tool's error. */
export function withApproval<Tool extends StructuredToolInterface>(
  tool: Tool,
  options: ApprovalOptions = {},
): Tool {
  const own = { description: tool.description, schema: { ...toJsonSchema(tool.schema) } };
  const body: Body = {
    _call(input, manager, config) {
      const call = {
        source: 'LangGraph',
        tool: tool.name,
        arguments: isObject(input) ? input : { input },
        own,
        signal: config?.signal,
      };
      return runIfApproved(
        options,
        call,
        async () => await (tool as unknown as Body)._call(input, manager, config),
      );
    },
  };
  return Object.assign(Object.create(tool) as Tool, body);
}
