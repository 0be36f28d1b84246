import type { Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';

/** Takes a policy out of force, which leaves its decisions to the others. */
export async function withdrawPolicy(change: Change, name: string): Promise<void> {
  await change.db.deleteFrom('policies_in_force').where('name', '=', name).execute();
  await recordControlChange(change, { target: { type: 'policy', id: name }, action: 'withdraw' });
}
