import type { WritePacketStep, WriteShapeOperand, WriteShapeStep } from '#generated/api.ts';
import { isParameter } from './parameters.ts';
import { replaceTokens } from './sql-text.ts';
import { sqlLiteral, stepSql } from './sql.ts';
import type { SqlStep, StatementStep } from './steps.ts';

export { changedColumns } from './rows.ts';

function statementText({ sql, arguments: given = {} }: StatementStep): string {
  const values = new Map(Object.entries(given).map(([name, { value }]) => [`:${name}`, [value].flat()]));
  return replaceTokens(sql, ({ text }) => values.get(text)?.map(sqlLiteral).join(', ')).trim();
}

/** A step as its target will see it: SQL, or a request with its body. */
export function stepText(step: WritePacketStep): string {
  switch (step.kind) {
    case 'sql':
      return `${stepSql(step, sqlLiteral)};`;
    case 'statement':
      return statementText(step);
    case 'restore':
      return `-- Puts each row that ${step.write_id} changed back as it was.`;
    case 'tool':
      return `${step.tool} ${JSON.stringify(step.arguments, null, 2)}`;
    case 'http':
      return `${step.method} ${step.path}${step.body ? `\n${JSON.stringify(step.body, null, 2)}` : ''}`;
  }
}

function bodyTemplate(value: unknown): string {
  if (isParameter(value)) return `:${value.param}`;
  if (Array.isArray(value)) return `[${value.map(bodyTemplate).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  return `{ ${fieldTemplates(value).join(', ')} }`;
}

const fieldTemplates = (fields: object): string[] =>
  Object.entries(fields).map(([name, value]) => `${JSON.stringify(name)}: ${bodyTemplate(value)}`);

/** A shape's step, with `:name` where a parameter goes. */
export function templateText(step: WriteShapeStep): string {
  if (step.kind === 'http') {
    const body = step.body ? `\n{\n  ${fieldTemplates(step.body).join(',\n  ')}\n}` : '';
    return `${step.method} ${step.path}${body}`;
  }
  if (step.kind !== 'sql') return stepText(step);
  const show = (operand: WriteShapeOperand): string =>
    isParameter(operand) || Array.isArray(operand) ? bodyTemplate(operand) : sqlLiteral(operand);
  // A statement hands each value to `show` unread, so a parameter can stand in for one.
  return `${stepSql(step as SqlStep, show)};`;
}
