import type { SqlStep } from '#core/writes/steps.ts';
import type { WritePacketCondition } from '#generated/api.ts';
import type { Mention, RowQuery } from '../connector.ts';
import type { Table } from './catalog.ts';

export const otherUse = (column: string): Mention => ({ column, use: 'other' });

/** Undefined stands for a value that is not written out as text or null. */
export function givenValues(column: string, values: readonly unknown[]): Mention {
  const texts = values.filter((value) => typeof value === 'string');
  const isPlain = values.every((value) => value === null || typeof value === 'string');
  return isPlain && column !== '*' ? { column, use: 'given', values: texts } : otherUse(column);
}

function ofConditions(conditions: readonly WritePacketCondition[]): Mention[] {
  return conditions.map(({ column, is, value }) =>
    ['=', '<>', 'in'].includes(is) ? givenValues(column, [value].flat()) : otherUse(column),
  );
}

export function mentionsOfQuery({ where, columns = ['*'] }: RowQuery): Mention[] {
  return [...ofConditions(where), ...columns.map((column): Mention => ({ column, use: 'shown' }))];
}

export function mentionsOfStep({ key, where = [], values = {} }: SqlStep, table: Table): Mention[] {
  return [
    ...ofConditions(where),
    ...Object.entries(values).map(([column, value]) => givenValues(column, [value])),
    // A step's rows come in the order of the key that it names.
    ...key.filter((column) => !table.key.includes(column)).map(otherUse),
  ];
}
