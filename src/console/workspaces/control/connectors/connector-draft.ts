import { itemsOf } from '#console/ui/typed-list.ts';
import { USUAL_REVEAL_ROLES } from '#core/writes/masked.ts';
import type {
  Connector,
  ConnectorCapabilityOperation,
  ConnectorKindInfo,
  ConnectorSettings,
  MaskClass,
} from '#generated/api.ts';
import { takes } from '../connector-kinds.ts';
import { optionsOf, typedOptions } from './options.ts';

export const VARIABLE_PREFIX = 'COUNTERSIGN_CONNECTOR_';

/** The form's fields, as typed. */
export interface ConnectorDraft {
  id: string;
  title: string;
  kind: string;
  options: Record<string, string>;
  isInVariable: boolean;
  address: string;
  variable: string;
  headers: { name: string; variable: string }[];
  tables: string;
  functions: string;
  volatile_columns: string[];
  sensitive_columns: string[];
  masked_columns: Record<string, MaskClass>;
  reveal_roles: NonNullable<ConnectorSettings['reveal_roles']>;
  withheld: ConnectorCapabilityOperation[];
  timeout: string;
  lockWait: string;
  poolSize: string;
  queueSize: string;
}

export function draftOf(ofKind: ConnectorKindInfo, connector?: Connector): ConnectorDraft {
  const settings: ConnectorSettings = connector?.settings ?? { title: '', kind: 'postgres' };
  const {
    title,
    kind,
    address = '',
    address_env,
    headers_env = {},
    tables = [],
    functions = [],
    volatile_columns = [],
    sensitive_columns = [],
    masked_columns = {},
    reveal_roles = [...USUAL_REVEAL_ROLES],
    operations,
    timeout_ms,
    lock_wait_ms,
    pool_size = '',
    queue_size = '',
  } = settings;
  return {
    title,
    kind,
    address,
    volatile_columns,
    sensitive_columns,
    masked_columns,
    reveal_roles,
    id: connector?.id ?? '',
    options: typedOptions(settings.options),
    isInVariable: address_env !== undefined,
    variable: address_env ?? VARIABLE_PREFIX,
    headers: Object.entries(headers_env).map(([name, variable]) => ({ name, variable })),
    tables: tables.join(', '),
    functions: functions.join(', '),
    withheld: ofKind.operations.filter((operation) => operations && !operations.includes(operation)),
    timeout: timeout_ms ? String(timeout_ms / 1000) : '',
    lockWait: lock_wait_ms ? String(lock_wait_ms / 1000) : '',
    poolSize: String(pool_size),
    queueSize: String(queue_size),
  };
}

export const usesVariable = ({ isInVariable }: ConnectorDraft, { address }: ConnectorKindInfo): boolean =>
  !address?.label || isInVariable;

/** `earlier` holds what another page sets. */
export function settingsOf(
  draft: ConnectorDraft,
  ofKind: ConnectorKindInfo,
  earlier?: ConnectorSettings,
): ConnectorSettings {
  const {
    title,
    kind,
    withheld,
    timeout,
    lockWait,
    poolSize,
    queueSize,
    volatile_columns,
    sensitive_columns,
    masked_columns,
    reveal_roles,
  } = draft;
  const variableOf = (typed: string): string => typed.trim().toUpperCase();
  const lists = {
    tables: itemsOf(draft.tables),
    functions: itemsOf(draft.functions),
    volatile_columns,
    sensitive_columns,
  };
  const headers = draft.headers.map(({ name, variable }) => [name.trim(), variableOf(variable)] as const);
  return {
    title,
    kind,
    ...(ofKind.address &&
      (usesVariable(draft, ofKind)
        ? { address_env: variableOf(draft.variable) }
        : { address: draft.address.trim() || undefined })),
    ...(ofKind.options && { options: optionsOf(ofKind.options, draft.options) }),
    ...(takes(ofKind, 'read_tools') && {
      read_tools: earlier?.read_tools,
      tool_checks: earlier?.tool_checks,
    }),
    ...(takes(ofKind, 'headers_env') && headers.length > 0 && { headers_env: Object.fromEntries(headers) }),
    ...(takes(ofKind, 'tables') &&
      Object.fromEntries(Object.entries(lists).filter(([, { length }]) => length > 0))),
    ...(takes(ofKind, 'tables') &&
      Object.keys(masked_columns).length > 0 && { masked_columns, reveal_roles }),
    ...(withheld.length > 0 && {
      operations: ofKind.operations.filter((operation) => !withheld.includes(operation)),
    }),
    ...(timeout !== '' && { timeout_ms: Math.round(Number(timeout) * 1000) }),
    ...(takes(ofKind, 'tables') && lockWait !== '' && { lock_wait_ms: Math.round(Number(lockWait) * 1000) }),
    ...(poolSize !== '' && { pool_size: Number(poolSize) }),
    ...(queueSize !== '' && { queue_size: Number(queueSize) }),
  };
}
