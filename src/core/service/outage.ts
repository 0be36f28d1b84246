import type { Outage } from '#generated/api.ts';

export const OUTAGE_CAUSES: Record<Outage, string> = {
  full: 'The disk that holds the database is full.',
  read_only: 'The database is read-only.',
  locked: 'Something is keeping the database locked.',
  failing: 'The database is out of reach, or its disk is failing.',
};
