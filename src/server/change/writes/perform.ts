import type { Receipt, Result } from '#connectors/index.ts';
import type { Services } from '#server/platform/context.ts';
import { isHeldBy } from './heartbeat.ts';
import { passPointOfNoReturn, type Reported } from './point-of-no-return.ts';
import { findWrite } from './queries.ts';
import type { Run } from './start.ts';

/** Form B. Once the write has been taken away, its lease could never commit, so it ends at once. */
async function performLeased(
  services: Services,
  { write, connector, operation }: Run,
): Promise<Result<Receipt>> {
  const begun = await connector.beginLeasedWrite(operation);
  if (!begun.ok) return begun;
  const lease = begun.value;

  const unsubscribe = services.outbox.subscribe((deliveries) => {
    if (!deliveries.some(({ event }) => event.write_id === write.id)) return;
    findWrite(services.store.db, write.id)
      .then((now) => (isHeldBy(now, write) ? undefined : connector.rollbackLease(lease)))
      .catch((err: unknown) => services.log.warn({ err, write: write.id }, 'a lease could not be ended'));
  });
  try {
    for (const step of ['applyUnderLease', 'verifyUnderLease'] as const) {
      const result = await connector[step](lease);
      if (!result.ok) return result;
    }
    return await connector.commitLease(lease);
  } finally {
    unsubscribe();
    await connector.rollbackLease(lease);
  }
}

/** Form E. Its point of no return comes before it connects, so one that waits first looks whether the target is back. */
async function performEffect({ write, connector, operation }: Run): Promise<Result<Receipt>> {
  const reach = write.waits_for === null ? undefined : await connector.probe();
  if (reach?.status === 'unreachable')
    return { ok: false, refusal: { code: 'unreachable', reason: reach.reason } };
  return connector.executeEffect(operation);
}

function performByForm(services: Services, run: Run): Promise<Result<Receipt>> {
  switch (run.write.form) {
    case 'A':
      return run.connector.writeCollapsed(run.operation);
    case 'B':
      return performLeased(services, run);
    case 'E':
      return performEffect(run);
  }
}

/** Has the connector do the write, which must get past the point of no return before it commits or sends. */
export async function perform(services: Services, run: Run): Promise<Result<Reported>> {
  let reported: Reported = {};
  const operation: Run['operation'] = {
    ...run.operation,
    async passPointOfNoReturn(receipt, transactionId) {
      reported = await passPointOfNoReturn(services, run, receipt, transactionId);
    },
  };
  const result = await performByForm(services, { ...run, operation });
  if (!result.ok) return result;
  const { output } = result.value;
  const failure = output?.isError && { reason: 'The call was made, and the tool answered with an error.' };
  return { ok: true, value: { ...reported, output, ...failure } };
}
