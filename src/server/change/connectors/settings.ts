import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { baseUrlFault } from '#connectors/http/base-url.ts';
import { limitsOf } from '#core/writes/connector-limits.ts';
import type { ConnectorSettings } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';

const SQL_LISTS = ['tables', 'functions', 'volatile_columns', 'sensitive_columns'] as const;

function refuse(field: keyof ConnectorSettings, message: string): never {
  badField(`/settings/${field}`, 'connector_settings', message);
}

function checkFile(field: 'address' | 'address_env', file: string, dataDir: string): void {
  if (!isAbsolute(file) && field === 'address') refuse(field, 'must be an absolute path on the server');
  // Otherwise an approved write could edit roles, gates and grants.
  if (existsSync(file) && dirname(realpathSync(file)) === realpathSync(dataDir)) {
    refuse(field, "is in Countersign's own data folder, which no connector may touch");
  }
}

/** By its address alone. Whatever its address, a connector also refuses a database that holds our own tables. */
function isSameDatabase(...urls: (string | undefined)[]): boolean {
  const [a, b] = urls.map((url) => URL.parse(url ?? ''));
  const placeOf = ({ hostname, port, pathname, searchParams }: URL): string =>
    String([searchParams.get('host') ?? hostname, port || '5432', pathname]);
  return Boolean(a && b && placeOf(a) === placeOf(b));
}

/** The settings without stray spaces, once they are known to make sense for their kind. */
export function checkedSettings({ options }: Services, given: ConnectorSettings): ConnectorSettings {
  const { kind, address_env, headers_env } = given;
  const address = given.address?.trim();
  if (kind === 'postgres' && address)
    refuse('address', 'would store a password. Put the URL in an environment variable, and name that');
  if (!address && !address_env) refuse(kind === 'postgres' ? 'address_env' : 'address', 'is required');
  if (address && address_env) refuse('address_env', 'cannot be given together with an address');
  if (headers_env && kind !== 'http') refuse('headers_env', 'applies only to an HTTP connector');
  const lists = SQL_LISTS.flatMap((field) =>
    given[field] ? [[field, given[field].map((name) => name.trim())] as const] : [],
  );
  if (lists[0] && kind === 'http') refuse(lists[0][0], 'applies only to a SQL connector');
  if (given.masked_columns && kind === 'http') refuse('masked_columns', 'applies only to a SQL connector');
  if (given.lock_wait_ms && kind === 'http') refuse('lock_wait_ms', 'applies only to a SQL connector');
  const { lock_wait_ms, timeout_ms } = limitsOf(given);
  if (lock_wait_ms >= timeout_ms) refuse('lock_wait_ms', 'must be shorter than the time-out');
  const located = address || options.env[address_env ?? '']?.trim();
  if (located && kind === 'sqlite') checkFile(address ? 'address' : 'address_env', located, options.dataDir);
  if (kind === 'postgres' && isSameDatabase(located, options.databaseUrl))
    refuse('address_env', "names Countersign's own database, which no connector may touch");
  const fault = address && kind === 'http' && baseUrlFault(address);
  if (fault) refuse('address', fault);
  return {
    ...given,
    title: given.title.trim(),
    ...(address && { address }),
    ...Object.fromEntries(lists),
  };
}
