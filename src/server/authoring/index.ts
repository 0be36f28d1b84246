// How agents behave: Studio, Knowledge and the runner's tasks.
import type { Feature } from '#server/platform/feature.ts';
import { feature as knowledge } from './knowledge/feature.ts';
import { feature as studio } from './studio/feature.ts';
import { feature as tasks } from './tasks/feature.ts';

export const authoring: Feature[] = [studio, knowledge, tasks];

export { indexRetiredEntries, placesOfEntries } from './knowledge/entries.ts';
export { findProposal } from './knowledge/proposals.ts';
export { latestPolicies, draftPolicy } from './studio/drafts.ts';
export { findingsOf } from './studio/findings.ts';
