import type { Query } from '#connectors/connector.ts';
import { replaceTokens } from '#core/writes/sql-text.ts';
import { sqlLiteral } from '#core/writes/sql.ts';
import type { StatementStep } from '#core/writes/steps.ts';
import type { WritePacketCondition, WritePacketStep, WriteShapeArgument } from '#generated/api.ts';

export type Subject = Query | readonly WritePacketStep[];

/** Gives what goes in place of a text, or undefined for one that stays. */
type Swap = (text: string) => string | undefined;

function inValue<Value extends WriteShapeArgument>(value: Value, swap: Swap): Value {
  if (Array.isArray(value)) return value.map((item) => inValue(item, swap)) as Value;
  return typeof value === 'string' ? ((swap(value) ?? value) as Value) : value;
}

const inConditions = (conditions: readonly WritePacketCondition[], swap: Swap): WritePacketCondition[] =>
  conditions.map((condition) => ({ ...condition, value: inValue(condition.value, swap) }));

/** A parameter that holds a handle or null is written out, so that each place where it stands is judged by itself. */
function inSql(sql: string, given: StatementStep['arguments'], swap: Swap): string {
  return replaceTokens(sql, ({ kind, text }) => {
    if (kind === 'string') {
      const swapped = swap(text.slice(1, -1));
      return swapped === undefined ? undefined : sqlLiteral(swapped);
    }
    const values =
      kind === 'parameter'
        ? [given?.[text.slice(1)]?.value].flat().filter((value) => value !== undefined)
        : [];
    const swapped = inValue(values, swap);
    const isSame = swapped.every((value, index) => value === values[index] && value !== null);
    return isSame ? undefined : swapped.map(sqlLiteral).join(', ');
  });
}

function inStep(step: WritePacketStep, swap: Swap): WritePacketStep {
  if (step.kind === 'statement') return { ...step, sql: inSql(step.sql, step.arguments, swap) };
  if (step.kind !== 'sql') return step;
  const values = Object.entries(step.values ?? {}).map(
    ([column, value]) => [column, inValue(value, swap)] as const,
  );
  return {
    ...step,
    ...(step.values && { values: Object.fromEntries(values) }),
    ...(step.where && { where: inConditions(step.where, swap) }),
  };
}

/** A read or some steps, with `swap` asked about each text that stands there as a whole value. */
export function swapHandles<Given extends Subject>(subject: Given, swap: Swap): Given {
  const given: Subject = subject;
  if ('length' in given) return given.map((step) => inStep(step, swap)) as Subject as Given;
  if ('sql' in given) return { ...subject, sql: inSql(given.sql, undefined, swap) };
  return 'table' in given ? { ...subject, where: inConditions(given.where, swap) } : subject;
}
