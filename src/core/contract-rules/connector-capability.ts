import type { ConnectorCapability, ConnectorCapabilityRow, Violation } from '#generated/api.ts';

interface RowRule {
  rule: string;
  field: keyof ConnectorCapabilityRow;
  message: string;
  isBroken: (row: ConnectorCapabilityRow) => boolean;
}

const FORMS = { read: [], transactional: ['A', 'B'], irreversible: ['E'] } as Record<string, string[]>;
const writes = (row: ConnectorCapabilityRow): boolean => row.effect_class !== 'read';

const ROW_RULES: RowRule[] = [
  {
    rule: 'effect_class_fits',
    field: 'effect_class',
    message: 'must be read for read and verify, and for nothing else',
    isBroken: (row) => writes(row) === ['read', 'verify'].includes(row.operation),
  },
  {
    rule: 'forms_fit_effect',
    field: 'write_forms',
    message: 'must be empty for a read, A or B for a transaction, and E for what is irreversible',
    isBroken: (row) =>
      (writes(row) && row.write_forms.length === 0) ||
      row.write_forms.some((form) => !FORMS[row.effect_class]?.includes(form)),
  },
  {
    rule: 'write_needs_grant',
    field: 'authorization',
    message: 'must be grant for an operation that changes something',
    isBroken: (row) => writes(row) && row.authorization !== 'grant',
  },
  {
    rule: 'no_blind_retry',
    field: 'recovery',
    message: 'cannot be retry for a write: it may already have landed',
    isBroken: (row) => writes(row) && row.recovery === 'retry',
  },
  {
    rule: 'honest_timeout',
    field: 'on_timeout',
    message: 'must be unknown where there is no transaction to roll back',
    isBroken: (row) => row.effect_class === 'irreversible' && row.on_timeout !== 'unknown',
  },
];

export function check({ operations }: ConnectorCapability): Violation[] {
  return operations.flatMap((row, index) => {
    const broken = ROW_RULES.filter(({ isBroken }) => isBroken(row)).map(({ rule, field, message }) => ({
      pointer: `/operations/${index}/${field}`,
      rule,
      message,
    }));
    const isRepeat = operations.findIndex(({ operation }) => operation === row.operation) < index;
    const repeat = {
      pointer: `/operations/${index}/operation`,
      rule: 'one_row_each',
      message: 'already has a row',
    };
    return isRepeat ? [repeat, ...broken] : broken;
  });
}
