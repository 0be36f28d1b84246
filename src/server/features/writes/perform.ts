import type { Receipt, Refusal } from '../../../connectors/index.ts';
import { readerFor, type Services } from '../../platform/context.ts';
import { stopCovering } from '../kill-switch/stops.ts';
import type { Run } from './start.ts';

export type Performed =
  | { ok: true; value: Receipt }
  | { ok: false; refusal: Omit<Refusal, 'code'> & { code: Refusal['code'] | 'stopped' } };

/** Form B. A stop ends the lease at once, and is looked for again before every step. */
async function performLeased(services: Services, { write, connector, operation }: Run): Promise<Performed> {
  const begun = await connector.beginLeasedWrite(operation);
  if (!begun.ok) return begun;
  const lease = begun.value;

  async function rollBackIfStopped(): Promise<Performed | undefined> {
    const stop = await stopCovering(readerFor(services), write);
    if (!stop) return undefined;
    await connector.rollbackLease(lease);
    return { ok: false, refusal: { code: 'stopped', reason: `${stop.id} ended its lease: ${stop.reason}` } };
  }

  const unsubscribe = services.outbox.subscribe((deliveries) => {
    if (!deliveries.some(({ event }) => event.kind === 'kill_switch.changed')) return;
    rollBackIfStopped().catch((err: unknown) =>
      services.log.warn({ err, write: write.id }, 'a lease could not be ended'),
    );
  });
  try {
    for (const step of ['applyUnderLease', 'verifyUnderLease'] as const) {
      const result = (await rollBackIfStopped()) ?? (await connector[step](lease));
      if (!result.ok) return (await rollBackIfStopped()) ?? result;
    }
    return (await rollBackIfStopped()) ?? (await connector.commitLease(lease));
  } finally {
    unsubscribe();
    await connector.rollbackLease(lease);
  }
}

export function perform(services: Services, run: Run): Promise<Performed> {
  switch (run.write.form) {
    case 'A':
      return run.connector.writeCollapsed(run.operation);
    case 'B':
      return performLeased(services, run);
    case 'E':
      return run.connector.executeEffect(run.operation);
  }
}
