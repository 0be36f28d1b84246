import type { Feature } from '../../platform/feature.ts';
import { migrations } from './tables.ts';

export const feature: Feature = { migrations };
