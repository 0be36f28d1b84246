import type { Violation, WriteShape, WriteShapeStep } from '#generated/api.ts';
import { pointerTo } from '../json/json.ts';
import { checkCountExpressions } from '../writes/counts.ts';
import { isParameter, isSentAsNumber, parametersInBody, parametersInPath } from '../writes/parameters.ts';
import { isRequest } from '../writes/steps.ts';

/** A place in a step that takes a value. */
interface Slot {
  path: (string | number)[];
  operand: unknown;
  takes: 'one' | 'list' | 'either';
}

const violation = (path: (string | number)[], rule: string, message: string): Violation => ({
  pointer: pointerTo(path),
  rule,
  message,
});

function slotsOf(step: WriteShapeStep): Slot[] {
  if (step.kind === 'restore' || step.kind === 'statement' || step.kind === 'tool') return [];
  if (step.kind === 'http') {
    const inPaths = (['path', 'landed_path'] as const).flatMap((field) =>
      parametersInPath(step[field] ?? '').map((param): Slot => ({
        path: [field],
        operand: { param },
        takes: 'one',
      })),
    );
    const inBody = Object.entries(step.body ?? {})
      .flatMap(([name, value]) => parametersInBody(value, ['body', name]))
      .map((slot): Slot => ({ ...slot, takes: 'either' }));
    return [...inPaths, ...inBody];
  }
  const inConditions = (step.where ?? []).map(({ is, value }, index): Slot => ({
    path: ['where', index, 'value'],
    operand: value,
    takes: is === 'in' ? 'list' : 'one',
  }));
  const inValues = Object.entries(step.values ?? {}).map(([name, operand]): Slot => ({
    path: ['values', name],
    operand,
    takes: 'one',
  }));
  return [...inValues, ...inConditions];
}

function checkSlot({ path, operand, takes }: Slot, { parameters }: WriteShape): Violation[] {
  if (isParameter(operand) && !Object.hasOwn(parameters, operand.param)) {
    return [
      violation(path, 'parameter_declared', `uses the parameter ${operand.param}, which is not declared`),
    ];
  }
  if (
    isParameter(operand) &&
    isSentAsNumber(operand) &&
    !/integer|decimal/.test(parameters[operand.param]?.type ?? '')
  ) {
    return [
      violation(path, 'parameter_declared', 'can be sent as a number only if it is an integer or a decimal'),
    ];
  }
  const isList = isParameter(operand) ? parameters[operand.param]?.list === true : Array.isArray(operand);
  if (takes === 'either' || isList === (takes === 'list')) return [];
  return [violation(path, 'list_for_in', isList ? 'must be one value, not a list' : 'must be a list')];
}

function checkStatement({
  action,
  key,
  values = {},
  where,
}: Extract<WriteShapeStep, { kind: 'sql' }>): Violation[] {
  const found: Violation[] = [];
  const hasValues = Object.keys(values).length > 0;
  if (hasValues === (action === 'delete')) {
    found.push(
      violation(
        ['values'],
        'step_complete',
        hasValues ? 'do not belong in a delete' : `are required for an ${action}`,
      ),
    );
  }
  if (Boolean(where) === (action === 'insert')) {
    found.push(
      violation(
        ['where'],
        'step_complete',
        where ? 'does not belong in an insert' : `is required to ${action} rows`,
      ),
    );
  }
  for (const column of key) {
    const isWritten = Object.hasOwn(values, column);
    if (action === 'insert' && !isWritten)
      found.push(
        violation(['values', column], 'key_is_stable', 'is required, so that the new row can be found again'),
      );
    if (action === 'update' && isWritten)
      found.push(
        violation(['values', column], 'key_is_stable', 'is part of the key, which an update may not change'),
      );
  }
  return found;
}

function checkStep(step: WriteShapeStep, shape: WriteShape): Violation[] {
  const found = slotsOf(step).flatMap((slot) => checkSlot(slot, shape));
  if (isRequest(step) !== (shape.form === 'E')) {
    found.push(
      violation(
        ['kind'],
        'form_fits_steps',
        `must be ${shape.form === 'E' ? 'http' : 'sql'} in form ${shape.form}`,
      ),
    );
  }
  if (step.kind !== 'sql') return found;

  const first = shape.steps.find((other) => other.kind === 'sql' && other.table === step.table);
  if (first?.kind === 'sql' && String(first.key) !== String(step.key)) {
    found.push(violation(['key'], 'key_is_stable', `must be the same in every step on ${step.table}`));
  }
  return [...found, ...checkStatement(step)];
}

export function check(shape: WriteShape): Violation[] {
  const inSteps = shape.steps.flatMap((step, index) =>
    checkStep(step, shape).map((found) => ({ ...found, pointer: `/steps/${index}${found.pointer}` })),
  );
  return [...inSteps, ...checkCountExpressions(shape)];
}
