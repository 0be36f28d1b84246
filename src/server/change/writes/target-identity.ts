// A connector's address may be a variable, whose value can change while a write waits.
import { realpathSync } from 'node:fs';
import type { Connector } from '#connectors/connector.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Services } from '#server/platform/context.ts';
import type { WriteRow } from './tables.ts';

declare module '#server/platform/context.ts' {
  interface ServerOptions {
    /** Addresses that differ from one start to the next, while the systems behind them stay the same. */
    movingAddresses?: string[];
  }
}

/** What lies in the data folder moves with it, as when a backup is restored elsewhere. */
export function identityHash({ options }: Services, identity: string | undefined): string | null {
  if (identity === undefined) return null;
  const moving = [realpathSync(options.dataDir), ...(options.movingAddresses ?? [])];
  const index = moving.findIndex((place) => identity === place || identity.startsWith(`${place}/`));
  return hashJson([index, identity.slice(moving[index]?.length ?? 0)]);
}

/** A write from before identities were kept is bound to its connector's settings alone. */
export const isOtherTarget = (
  services: Services,
  { target_identity }: Pick<WriteRow, 'target_identity'>,
  identity?: string,
): boolean => target_identity !== null && target_identity !== identityHash(services, identity);

/** False also when the target cannot be asked, since whatever is asked of it next then fails. */
export async function hasMoved(
  services: Services,
  write: Pick<WriteRow, 'target_identity'>,
  connector: Connector,
): Promise<boolean> {
  const found = write.target_identity === null ? undefined : await connector.identify?.();
  return found?.ok === true && isOtherTarget(services, write, found.value);
}
