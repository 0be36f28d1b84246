// Whether it worked: claims and their checks, and customers' requests and acceptance.
import type { Feature } from '#server/platform/feature.ts';
import { feature as claims } from './claims/feature.ts';
import { feature as requests } from './requests/feature.ts';

export const outcome: Feature[] = [claims, requests];

export { findClaim } from './claims/queries.ts';
export { claimsOfCase, latestClaimRow } from './claims/verdicts.ts';
export { waitingUploads } from './requests/attachments.ts';
