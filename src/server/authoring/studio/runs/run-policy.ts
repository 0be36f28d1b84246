import { rulingOf, withPolicy } from '#core/studio/ruling.ts';
import { completeFacts } from '#core/writes/policy.ts';
import type { ImaginedOperation, Policy, Ruling } from '#generated/api.ts';
import { policiesInForce, recentOperations } from '#server/change/index.ts';
import type { RunContext } from './run-context.ts';

const REPLAYED = 200;

/** Decides an operation as the pipeline would, were this policy in force beside the others. */
export async function runPolicy(
  { reader, note }: RunContext,
  policy: Policy,
  operation: ImaginedOperation,
): Promise<Ruling> {
  const inForce = await policiesInForce(reader.db);
  const facts = completeFacts(operation);
  const after = rulingOf(withPolicy(inForce, policy), facts);
  await note({ type: 'ruling', before: rulingOf(inForce, facts), after });
  return after;
}

/** Notes which of the latest real operations this policy would decide otherwise than those in force. */
export async function replayRecent({ reader, note }: RunContext, policy: Policy): Promise<void> {
  const inForce = await policiesInForce(reader.db);
  const proposed = withPolicy(inForce, policy);
  const operations = await recentOperations(reader.db, REPLAYED);
  const changed = operations
    .map(({ id, case_id, title, facts }) => ({
      id,
      case_id,
      summary: title,
      before: rulingOf(inForce, facts),
      after: rulingOf(proposed, facts),
    }))
    .filter(({ before, after }) => before.effect !== after.effect || before.approvals !== after.approvals);
  await note({ type: 'replay', replayed: operations.length, changed });
}
