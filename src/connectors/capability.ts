import type { ConnectorCapabilityOperation, ConnectorCapabilityRow } from '#generated/api.ts';

type Traits = Omit<
  ConnectorCapabilityRow,
  'operation' | 'timeout_ms' | 'evidence' | 'targets' | 'effect_class'
>;

const WRITE = { authorization: 'grant', idempotency_key: 'operation_id', recovery: 'what_landed' } as const;
const TRAITS: Record<ConnectorCapabilityRow['effect_class'], Traits> = {
  read: {
    authorization: 'policy',
    idempotency_key: 'none',
    on_timeout: 'no_effect',
    recovery: 'retry',
    write_forms: [],
  },
  transactional: { ...WRITE, on_timeout: 'rolled_back', write_forms: ['A', 'B'] },
  irreversible: { ...WRITE, on_timeout: 'unknown', write_forms: ['E'] },
};

/** The usual rows for operations of one effect class. */
export function capabilityRows(
  effect_class: ConnectorCapabilityRow['effect_class'],
  operations: readonly ConnectorCapabilityOperation[],
  own: Pick<ConnectorCapabilityRow, 'timeout_ms' | 'evidence' | 'targets'>,
): ConnectorCapabilityRow[] {
  return operations.map((operation) => ({ operation, effect_class, ...TRAITS[effect_class], ...own }));
}
