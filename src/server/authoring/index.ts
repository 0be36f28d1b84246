// How agents behave: Studio and Knowledge.
import type { Feature } from '#server/platform/feature.ts';
import { feature as knowledge } from './knowledge/feature.ts';
import { feature as studio } from './studio/feature.ts';

export const authoring: Feature[] = [studio, knowledge];

export { indexRetiredEntries, placesOfEntries } from './knowledge/entries.ts';
export { findProposal } from './knowledge/proposals.ts';
