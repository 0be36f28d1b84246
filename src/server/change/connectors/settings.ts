import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { BUILT_IN_KINDS } from '#connectors/create.ts';
import type { ConnectorKind } from '#connectors/kind.ts';
import { createAjv, toViolations } from '#contracts/schemas.ts';
import { limitsOf } from '#core/writes/connector-limits.ts';
import type { ConnectorSettings } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { badField, refuseInvalid } from '#server/platform/problem.ts';
import { keepsAddress, toStored, type StoredSettings } from './addresses.ts';
import { findKind, kindsOf } from './kinds.ts';

const SQL_LISTS = ['tables', 'functions', 'volatile_columns', 'sensitive_columns'] as const;

function refuse(field: keyof ConnectorSettings, message: string): never {
  badField(`/settings/${field}`, 'connector_settings', message);
}

function checkFile(field: 'address' | 'address_env', file: string, dataDir: string): void {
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

function checkOptions({ kind, options: schema }: ConnectorKind, given: object | undefined): void {
  if (!schema) return given && refuse('options', `do not apply to a connector of the kind ${kind}`);
  const validate = createAjv().compile(schema);
  validate(given ?? {});
  refuseInvalid(
    toViolations(validate.errors).map((found) => ({
      ...found,
      pointer: `/settings/options${found.pointer}`,
    })),
    422,
    'connector_settings',
  );
}

/** The settings as they are stored, once they are known to make sense for their kind. */
export function checkedSettings(
  services: Services,
  given: ConnectorSettings,
  earlier?: StoredSettings,
): StoredSettings {
  const { options } = services;
  const { kind, address_env, read_tools = [], tool_checks = {} } = given;
  const address = given.address?.trim();
  const ofKind =
    findKind(services, kind) ??
    refuse(
      'kind',
      `must be one of: ${kindsOf(services)
        .map((each) => each.kind)
        .join(', ')}`,
    );
  const mustBeInVariable = !ofKind.address?.label;
  if (!ofKind.address && (address ?? address_env)) refuse('address', `does not apply to ${ofKind.title}`);
  if (address && mustBeInVariable)
    refuse(
      'address',
      'would store a password or a command. Put it in an environment variable, and name that',
    );
  const isKept = keepsAddress(services, given, earlier);
  if (ofKind.address && !address && !address_env && !isKept)
    refuse(mustBeInVariable ? 'address_env' : 'address', 'is required');
  if (address && address_env) refuse('address_env', 'cannot be given together with an address');
  const fault = address && ofKind.faultInAddress?.(address);
  if (fault) refuse('address', fault);
  for (const field of BUILT_IN_KINDS.flatMap(({ fields = [] }) => fields))
    if (given[field] && !ofKind.fields?.includes(field))
      refuse(
        field,
        findKind(services, 'sqlite')?.fields?.includes(field)
          ? 'applies only to a SQL connector'
          : `does not apply to a connector of the kind ${kind}`,
      );
  checkOptions(ofKind, given.options);
  for (const [tool, check] of Object.entries(tool_checks)) {
    if (!read_tools.includes(check.tool))
      refuse('tool_checks', `has ${check.tool} check ${tool}, and ${check.tool} is not among the reads`);
    if (read_tools.includes(tool)) refuse('tool_checks', `has a check for ${tool}, which is a read`);
  }
  const lists = SQL_LISTS.flatMap((field) =>
    given[field] ? [[field, given[field].map((name) => name.trim())] as const] : [],
  );
  const { lock_wait_ms, timeout_ms } = limitsOf(given);
  if (lock_wait_ms >= timeout_ms) refuse('lock_wait_ms', 'must be shorter than the time-out');
  const located = address || options.env[address_env ?? '']?.trim();
  if (located && kind === 'sqlite') checkFile(address ? 'address' : 'address_env', located, options.dataDir);
  if (kind === 'postgres' && isSameDatabase(located, options.databaseUrl))
    refuse(
      address ? 'address' : 'address_env',
      "names Countersign's own database, which no connector may touch",
    );
  const tidy = {
    ...given,
    title: given.title.trim(),
    ...(address && { address }),
    ...Object.fromEntries(lists),
  };
  return isKept ? { ...tidy, encrypted: earlier?.encrypted } : toStored(services, tidy);
}
