import type { LedgerRecord } from '#generated/api.ts';

export const ERASE_CASE = 'erase_case';

/** From this record on, the contents of its case's earlier records are gone by right. */
export const isErasureOfCase = ({ kind, action }: LedgerRecord): boolean =>
  kind === 'control.changed' && action.actual === ERASE_CASE;
