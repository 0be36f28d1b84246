import { secondsAfter } from '#core/time/instant.ts';
import type { WriteShape } from '#generated/api.ts';

type Template = Omit<WriteShape, 'schema_version' | 'expires_at' | 'case_types'>;

const updateById = (table: string, values: Record<string, { param: string }>): Template['steps'] => {
  const where = [{ column: 'id', is: '=' as const, value: { param: 'id' } }];
  return [{ kind: 'sql', action: 'update', table, key: ['id'], values, where, count: '1' }];
};

export const CORRECT_PREMIUM: Template = {
  name: 'correct-premium',
  title: 'Correct the premium of named policies',
  description: 'Touches only active policies that still hold the wrong amount.',
  connector: 'policy-db',
  form: 'B',
  parameters: {
    ids: { type: 'integer', list: true, description: 'The policies to correct' },
    wrong: { type: 'decimal', description: 'The premium that they hold now' },
    right: { type: 'decimal', description: 'The premium that they should hold' },
  },
  steps: [
    {
      kind: 'sql',
      action: 'update',
      table: 'policies',
      key: ['id'],
      values: { premium: { param: 'right' } },
      where: [
        { column: 'id', is: 'in', value: { param: 'ids' } },
        { column: 'premium', is: '=', value: { param: 'wrong' } },
        { column: 'status', is: '=', value: 'active' },
      ],
      count: 'size(params.ids)',
    },
  ],
};

export const MOVE_RENEWAL: Template = {
  name: 'move-renewal',
  title: "Move one policy's renewal date",
  connector: 'policy-db',
  form: 'A',
  parameters: {
    id: { type: 'integer', description: 'The policy' },
    date: { type: 'date', description: 'Its new renewal date' },
  },
  steps: updateById('policies', { renews_on: { param: 'date' } }),
};

export const SET_EXCESS: Template = {
  name: 'set-excess',
  title: 'Set the excess of one cover',
  connector: 'policy-db',
  form: 'A',
  parameters: {
    id: { type: 'integer', description: 'The cover' },
    excess: { type: 'decimal', description: 'Its new excess' },
  },
  steps: updateById('covers', { excess: { param: 'excess' } }),
};

/** A template as a shape that lasts some days from a time that a replay of its story will see again. */
export function lasting(template: Template, from: string, days: number): WriteShape {
  return {
    schema_version: 1,
    ...template,
    case_types: ['general', 'data-fix'],
    expires_at: secondsAfter(from, days * 86_400),
  };
}
