import type { Feature } from '#server/platform/feature.ts';
import { tellApprovers } from '../writes/tell-approvers.ts';

export const feature: Feature = { reactions: [tellApprovers] };
