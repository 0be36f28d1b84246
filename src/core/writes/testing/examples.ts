import { sealPacket } from '../packet.ts';

export const premiumShape = {
  schema_version: 1,
  name: 'correct-premium',
  title: 'Correct the premium of named policies',
  connector: 'policy-db',
  form: 'A',
  parameters: { ids: { type: 'integer', list: true }, premium: { type: 'decimal' } },
  steps: [
    {
      kind: 'sql',
      action: 'update',
      table: 'policies',
      key: ['id'],
      values: { premium: { param: 'premium' } },
      where: [{ column: 'id', is: 'in', value: { param: 'ids' } }],
      count: 'size(params.ids)',
    },
  ],
  case_types: ['data-fix'],
  expires_at: '2027-06-30T00:00:00Z',
};

export const premiumArguments = { ids: [1041, 1042], premium: '412.50' };

/** A shape with these steps. A step is SQL on `policies` and counts 1, unless it says otherwise. */
export function shapeOf(steps, overrides = {}) {
  const complete = (step) => ({
    ...(step.method ? { kind: 'http' } : { kind: 'sql', table: 'policies', key: ['id'] }),
    count: '1',
    ...step,
  });
  return {
    ...premiumShape,
    parameters: {},
    form: steps[0]?.method ? 'E' : 'A',
    steps: steps.map(complete),
    ...overrides,
  };
}

export const whereId = (value) => [{ column: 'id', is: '=', value }];

export function premiumPacket(overrides = {}) {
  const row = (id, holder) => ({
    before: { id, holder, premium: '4125.00' },
    after: { id, holder, premium: '412.50' },
  });
  return sealPacket({
    title: 'Correct two premiums that were entered ten times too high',
    why: 'The renewal import moved the decimal point.',
    case_type: 'data-fix',
    proposed_at: '2027-01-12T09:30:00Z',
    shape: premiumShape,
    one_off: false,
    parameters: premiumArguments,
    counts: [2],
    changes: [
      {
        columns: ['id', 'holder', 'premium'],
        rows: [row('1041', 'Imani Okafor'), row('1042', 'Tomas Lindqvist')],
        indirect: 0,
      },
    ],
    ...overrides,
  });
}
