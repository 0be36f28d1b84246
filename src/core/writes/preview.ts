import type {
  WritePacketRowChange,
  WritePacketStep,
  WriteShapeOperand,
  WriteShapeStep,
} from '../../generated/api.ts';
import { isParameter } from './parameters.ts';
import { sqlLiteral, stepSql } from './sql.ts';
import type { SqlStep } from './steps.ts';

/** A step as its target will see it: a SQL statement, or a request with its body. */
export function stepText(step: WritePacketStep): string {
  if (step.kind === 'sql') return `${stepSql(step, sqlLiteral)};`;
  return `${step.method} ${step.path}${step.body ? `\n${JSON.stringify(step.body, null, 2)}` : ''}`;
}

/** The columns whose value an update changes. */
export function changedColumns({ before, after }: WritePacketRowChange): string[] {
  return before && after ? Object.keys(after).filter((column) => before[column] !== after[column]) : [];
}

/** A shape's step, with `:name` where a parameter goes. */
export function templateText({ count, ...step }: WriteShapeStep): string {
  const show = (operand: WriteShapeOperand): string => {
    if (isParameter(operand)) return `:${operand.param}`;
    return step.kind === 'sql' && !Array.isArray(operand) ? sqlLiteral(operand) : JSON.stringify(operand);
  };
  // A statement hands each value to `show` unread, so a parameter can stand in for one.
  if (step.kind === 'sql') return `${stepSql(step as SqlStep, show)};`;
  const fields = Object.entries(step.body ?? {}).map(
    ([name, operand]) => `  ${JSON.stringify(name)}: ${show(operand)}`,
  );
  return `${step.method} ${step.path}${step.body ? `\n{\n${fields.join(',\n')}\n}` : ''}`;
}
