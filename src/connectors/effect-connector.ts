import type { Connector } from './connector.ts';
import { unsupported, type Result } from './result.ts';

const noTransactions = (): Promise<Result<never>> =>
  unsupported('This connector has no transactions: use form E.');

/** The part of a connector that is the same for every target without transactions. */
export abstract class EffectConnector {
  readonly writeCollapsed: Connector['writeCollapsed'] = noTransactions;
  readonly beginLeasedWrite: Connector['beginLeasedWrite'] = noTransactions;
  readonly applyUnderLease: Connector['applyUnderLease'] = noTransactions;
  readonly verifyUnderLease: Connector['verifyUnderLease'] = noTransactions;
  readonly commitLease: Connector['commitLease'] = noTransactions;
  readonly rollbackLease: Connector['rollbackLease'] = () => Promise.resolve();
  readonly close: Connector['close'] = () => Promise.resolve();
}
