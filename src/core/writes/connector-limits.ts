/** How much of its target one connector may take, on each server. */
export interface ConnectorLimits {
  /** For one statement or request, and for a whole lease. */
  timeout_ms: number;
  /** How long a statement may wait for a lock that someone else holds. */
  lock_wait_ms: number;
  /** Connections at once. A write or a dry run on PostgreSQL takes two. */
  pool_size: number;
  /** Calls that may wait for a connection. */
  queue_size: number;
}

const LOCK_WAIT_MS = 3000;

/** The limits in force: those that are set, and the defaults for the rest. */
export function limitsOf({
  timeout_ms = 10_000,
  // A wait that outlasted its statement would look like a slow statement, which is not tried again.
  lock_wait_ms = Math.min(LOCK_WAIT_MS, Math.ceil(timeout_ms / 2)),
  pool_size = 6,
  queue_size = 500,
}: Partial<ConnectorLimits>): ConnectorLimits {
  return { timeout_ms, lock_wait_ms, pool_size, queue_size };
}
