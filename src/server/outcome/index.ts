// Whether it worked: claims and their checks, and customers' requests and acceptance.
import type { Feature } from '#server/platform/feature.ts';
import { feature as claims } from './claims/feature.ts';
import { feature as requests } from './requests/feature.ts';

export const outcome: Feature[] = [claims, requests];

export { storedEvidence } from './claims/evidence.ts';
export { findClaim } from './claims/queries.ts';
export { claimsOfCase, latestClaimRow } from './claims/verdicts.ts';
export { readAcceptance } from './requests/acceptance.ts';
export { waitingUploads } from './requests/attachments.ts';
export { findOwnRequest } from './requests/projection.ts';
