import type { Feature } from '../../platform/feature.ts';
import { tellApprovers } from './tell-approvers.ts';

export const feature: Feature = { reactions: [tellApprovers] };
