// Who decides: gates, and the passkeys that sign decisions.
import type { Feature } from '#server/platform/feature.ts';
import { feature as gates } from './gates/feature.ts';
import { feature as passkeys } from './passkeys/feature.ts';

export const approval: Feature[] = [gates, passkeys];

export { expireGate } from './gates/expiry.ts';
export { DEFAULT_LIFETIME_S, openGate, reviseGate, type GateRequest } from './gates/open-gate.ts';
export { everyGate, keyedGates, readGate, readGateSummary } from './gates/queries.ts';
export { hasNewQuestion } from './gates/read-comments.ts';
export { signedPacketOf } from './gates/signatures.ts';
export { decisionsOf, storedPacket, unrecordedDecisions } from './gates/stored.ts';
export { enrolledKeyOf, findPasskey, resetPasskeys } from './passkeys/keys.ts';
