import { unsupported, type Result } from '#connectors/result.ts';
import type { Sides } from '#core/claims/read-back.ts';
import { hashJson } from '#core/json/hash.ts';
import { sidesOfCheck } from '#core/tools/checks.ts';
import type { ToolStep } from '#core/writes/steps.ts';
import type { ToolOutput } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import type { FoundConnector } from '../connectors/registry.ts';
import { isRead } from './connector-tools.ts';
import { toolsOf } from './definitions.ts';

const questionOf = ({ about }: ToolStep): string =>
  hashJson([about?.check?.tool ?? null, about?.check?.arguments ?? null]);

/** Makes the read that was paired with a call. `later` are the case's later calls on that connector, oldest first. */
export async function readToolBack(
  reader: Reader,
  target: FoundConnector,
  step: ToolStep,
  later: readonly ToolStep[],
): Promise<Result<Sides>> {
  // A file that was written twice holds the second text.
  const replaces = (other: ToolStep): boolean =>
    questionOf(other) === questionOf(step) &&
    [step, other].some(({ about }) => about?.check?.match === 'equals');
  const { about: { check } = {}, arguments: given } = later.findLast(replaces) ?? step;
  if (!check) return unsupported(`No read tool is paired with ${step.tool}.`);
  const listed = await target.connector.tools?.(true);
  if (listed?.ok === false) return listed;
  const tool = (await toolsOf(reader, target)).find(({ definition }) => definition.name === check.tool);
  if (!isRead(target, tool))
    return unsupported(`${check.tool} is no longer among the reads, or its definition has changed.`);
  const answer = await target.connector.verify({
    check_type: 'state_readback',
    query: { tool: check.tool, arguments: check.arguments },
  });
  return answer.ok ? { ok: true, value: sidesOfCheck(check, given, answer.value as ToolOutput) } : answer;
}
