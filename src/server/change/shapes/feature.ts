import type { Feature } from '#server/platform/feature.ts';
import { extendShape, proposeShape, revokeShape } from './commands.ts';
import { getShape, listShapes, shapeAccess } from './queries.ts';
import { migrations } from './tables.ts';
import { followGate } from './versions.ts';

export const feature: Feature = {
  migrations,
  agentAccess: { '/shapes/{id}': shapeAccess },
  handlers: [listShapes, getShape, proposeShape, extendShape, revokeShape],
  reactions: [followGate],
};
