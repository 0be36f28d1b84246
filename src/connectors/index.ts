export type {
  ConnectorCapability,
  ToolDefinition,
  ToolOutput,
  WritePacket,
  WritePacketChange,
  WritePacketStep,
  WriteShape,
} from '#generated/api.ts';
export { capabilityRows } from './capability.ts';
export { CONFORMANCE_CHECKS, type ConformanceCheck, type ConformanceSubject } from './conformance.ts';
export type * from './connector.ts';
export { EffectConnector } from './effect-connector.ts';
export type { ConnectorKind, KindSettings } from './kind.ts';
export { createConnector, type ConnectorSettings } from './create.ts';
export {
  attempt,
  TargetBusy,
  Refused,
  requireGrant,
  unsupported,
  type Refusal,
  type RefusalCode,
  type Result,
} from './result.ts';
export { Secrets } from './secrets.ts';
