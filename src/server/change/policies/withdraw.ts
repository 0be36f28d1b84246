import type { Change } from '#server/platform/context.ts';

/** Takes a policy out of force, which leaves its decisions to the others. */
export async function withdrawPolicy(change: Change, name: string): Promise<void> {
  await change.db.deleteFrom('policies_in_force').where('name', '=', name).execute();
  const record = await change.record({
    kind: 'control.changed',
    target: { type: 'policy', id: name },
    action: 'withdraw',
  });
  change.announce(record, { kind: 'control.changed' }, ['control']);
}
