import { fillIn, testCondition } from '#core/studio/expressions.ts';
import { findIdentifiers, replaceIdentifiers } from '#core/text/identifiers.ts';
import { celMessage } from '#core/writes/cel.ts';
import type { ArtefactContent, SkillManifest } from '#generated/api.ts';
import { OperationRefused, runDry } from './dry-operation.ts';
import type { RunContext } from './run-context.ts';

/** A run belongs to no case, so it has no handles. Personal identifiers are neither kept nor shown to a model. */
export function withoutIdentifiers<Value>(value: Value): Value {
  const hide = (key: string, each: unknown): unknown =>
    typeof each === 'string'
      ? replaceIdentifiers(each, findIdentifiers(each, key), ({ kind }) => `{${kind}}`)
      : each;
  return JSON.parse(JSON.stringify(value, hide)) as Value;
}

function argumentsFrom(template: ArtefactContent, scope: object): ArtefactContent {
  try {
    return fillIn(template, scope) as ArtefactContent;
  } catch (error) {
    throw new OperationRefused(`An argument could not be evaluated: ${celMessage(error)}`);
  }
}

/** Runs a skill's operations dry, then its assertions. */
export async function runSkill(
  context: RunContext,
  skill: SkillManifest,
  inputs: ArtefactContent,
): Promise<ArtefactContent> {
  const { signal, note } = context;
  const results: Record<string, ArtefactContent> = {};
  for (const each of skill.operations) {
    signal.throwIfAborted();
    const { id, connector, operation } = each;
    const step = { type: 'operation' as const, id, connector, operation, arguments: each.arguments };
    try {
      step.arguments = argumentsFrom(each.arguments, { inputs, results });
      results[id] = await runDry(context, each, step.arguments);
    } catch (error) {
      if (!(error instanceof OperationRefused)) throw error;
      await note(withoutIdentifiers({ ...step, refusal: error.message }));
      return withoutIdentifiers({
        passed: false,
        refusal: `${id}: ${error.message}`,
        assertions: {},
        results,
      });
    }
    await note(withoutIdentifiers({ ...step, result: results[id] }));
  }

  const assertions: Record<string, boolean> = {};
  for (const { id, description, expression } of skill.assertions) {
    const outcome = testCondition(expression, { inputs, results });
    assertions[id] = outcome.holds;
    await note({ type: 'assertion', id, description, ...withoutIdentifiers(outcome) });
  }
  return withoutIdentifiers({ passed: Object.values(assertions).every(Boolean), assertions, results });
}
