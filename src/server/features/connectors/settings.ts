import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { baseUrlFault } from '../../../connectors/http/base-url.ts';
import type { ConnectorSettings } from '../../../generated/api.ts';
import type { Services } from '../../platform/context.ts';
import { badField } from '../../platform/problem.ts';

function refuse(field: keyof ConnectorSettings, message: string): never {
  badField(`/settings/${field}`, 'connector_settings', message);
}

function checkFile(file: string, dataDir: string): void {
  if (!isAbsolute(file)) refuse('address', 'must be an absolute path on the server');
  // Otherwise an approved write could edit roles, gates and grants.
  if (existsSync(file) && dirname(realpathSync(file)) === realpathSync(dataDir)) {
    refuse('address', "is in Countersign's own data folder, which no connector may touch");
  }
}

/** The settings without stray spaces, once they are known to make sense for their kind. */
export function checkedSettings({ options }: Services, given: ConnectorSettings): ConnectorSettings {
  const { kind, address_env, headers_env, tables } = given;
  const address = given.address?.trim();
  if (kind === 'postgres' && address)
    refuse('address', 'would store a password. Put the URL in an environment variable, and name that');
  if (!address && !address_env) refuse(kind === 'postgres' ? 'address_env' : 'address', 'is required');
  if (address && address_env) refuse('address_env', 'cannot be given together with an address');
  if (headers_env && kind !== 'http') refuse('headers_env', 'applies only to an HTTP connector');
  if (tables && kind === 'http') refuse('tables', 'applies only to a SQL connector');
  if (address && kind === 'sqlite') checkFile(address, options.dataDir);
  const fault = address && kind === 'http' && baseUrlFault(address);
  if (fault) refuse('address', fault);
  return {
    ...given,
    title: given.title.trim(),
    ...(address && { address }),
    ...(tables && { tables: tables.map((table) => table.trim()) }),
  };
}
