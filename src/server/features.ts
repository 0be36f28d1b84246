import type { Feature } from './platform/feature.ts';
import type { Migrations } from './platform/store/migrate.ts';
import { platformMigrations } from './platform/store/schema.ts';

export const FEATURES = Object.values(
  import.meta.glob<Feature>('./*/*/feature.ts', { eager: true, import: 'feature' }),
);

export const MIGRATIONS = FEATURES.reduce<Migrations>(
  (all, { migrations }) => ({ ...all, ...migrations }),
  platformMigrations,
);
