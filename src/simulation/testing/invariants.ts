import { expect } from 'vitest';
import { approvalsFromLedger } from './second-person.ts';
import { PEOPLE, waitsFromLedger } from './waits.ts';

/** Gives the check that follows every move. Players that finish a move together share one. */
export async function invariantsOf({ world, read, readAll }) {
  const waits = waitsFromLedger();
  const followApprovals = approvalsFromLedger();
  const counted = new WeakSet();
  const historyEnd = (await read('/control/audit?limit=1')).head;
  let position = 0;

  async function followLedger() {
    for (const { seq_no, record } of await readAll('/control/audit', 'after', position)) {
      position = seq_no;
      const effect = followApprovals(record);
      if (effect) {
        expect(effect.others, `approvals of ${effect.id} by others than its authors`).toBeGreaterThanOrEqual(
          effect.needs,
        );
      }
      if (seq_no <= historyEnd) continue;
      if (effect) world.count(`took effect: ${effect.what}`);
      waits.follow(record, world.noticeSubjects);
    }
  }

  async function check() {
    await followLedger();
    const before = new Set(waits.current());
    const inboxes = Object.fromEntries(
      await Promise.all(PEOPLE.map(async (id) => [id, await readAll('/inbox', 'cursor', undefined, id)])),
    );
    await followLedger();

    // Others play on meanwhile, so only what waited both before and after must have been there.
    for (const wait of waits.current().filter((each) => before.has(each))) {
      const { what, item, about, readers, anyOne } = wait;
      const told = readers.filter((reader) =>
        inboxes[reader].some(({ id, notice }) => (about ? notice?.about === about : id === item)),
      );
      if (anyOne ? told.length === 0 : told.length < readers.length)
        expect(told, `the Inboxes that hold the ${what} ${item ?? about} at ${position}`).toEqual(readers);
      if (!counted.has(wait)) world.count(`found in an Inbox: ${what}`);
      counted.add(wait);
    }
    world.count('checks of the invariants');
  }

  await followLedger();
  let [running, next] = [Promise.resolve(), undefined];
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      return (running = check());
    }));
}
