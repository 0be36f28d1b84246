import { isAbsolute } from 'node:path';
import type { Connector } from './connector.ts';
import { baseUrlFault } from './http/base-url.ts';
import { HttpConnector, type HttpSettings } from './http/http-connector.ts';
import type { ConnectorKind, KindSettings } from './kind.ts';
import { McpConnector } from './mcp/mcp-connector.ts';
import { Upstream } from './mcp/upstream.ts';
import { Secrets, type Address, type Environment } from './secrets.ts';
import { postgresDriver } from './sql/postgres/driver.ts';
import type { SqlSettings } from './sql/settings.ts';
import { SqlConnector } from './sql/sql-connector.ts';
import { sqliteDriver } from './sql/sqlite/driver.ts';

const addressOf = ({ address = '', address_env }: KindSettings): Address =>
  address_env ? { env: address_env } : address;

const SQL: Pick<ConnectorKind, 'fields' | 'operations'> = {
  fields: ['tables', 'functions', 'volatile_columns', 'sensitive_columns', 'masked_columns', 'lock_wait_ms'],
  operations: ['read', 'verify', 'insert', 'update', 'delete'],
};

export const BUILT_IN_KINDS: readonly ConnectorKind[] = [
  {
    kind: 'postgres',
    title: 'PostgreSQL',
    ...SQL,
    address: {
      holds: 'the connection URL, such as postgres://user:password@host/database',
      label: 'Connection URL',
      example: 'postgres://user:password@host/database',
      secret: true,
    },
    faultInAddress: (url) =>
      /^postgres(ql)?:\/\/\S+$/i.test(url)
        ? undefined
        : 'must be the URL alone, which starts with postgres:// and has no spaces or quotes around it',
    create({ address, ...settings }: KindSettings, environment: Environment): Connector {
      const name = settings.address_env ?? 'address';
      const secrets = new Secrets([name], settings.address_env ? environment : { address }, address);
      return new SqlConnector(
        settings,
        postgresDriver(() => secrets.get(name)),
        secrets,
      );
    },
  },
  {
    kind: 'sqlite',
    title: 'SQLite',
    ...SQL,
    address: {
      holds: "the file's absolute path",
      label: 'Database file',
      example: '/var/lib/billing/billing.db',
    },
    faultInAddress: (file) => (isAbsolute(file) ? undefined : 'must be an absolute path on the server'),
    create(settings: KindSettings, environment: Environment): Connector {
      const secrets = new Secrets([], environment, settings.address);
      return new SqlConnector(
        settings,
        sqliteDriver(() => secrets.locate(addressOf(settings))),
        secrets,
      );
    },
  },
  {
    kind: 'http',
    title: 'HTTP',
    fields: ['headers_env'],
    operations: ['read', 'verify', 'request'],
    address: { holds: 'the base URL', label: 'Base URL', example: 'https://billing.example/api' },
    faultInAddress: baseUrlFault,
    create: (settings, environment) =>
      new HttpConnector(
        { ...settings, base_url: addressOf(settings) },
        new Secrets(Object.values(settings.headers_env ?? {}), environment, settings.address),
      ),
  },
  {
    kind: 'mcp',
    title: 'MCP server',
    fields: ['headers_env', 'read_tools', 'tool_checks'],
    operations: ['read', 'verify', 'request'],
    // With no label it must be in a variable, so that no command ever comes from the API or the store.
    address: {
      holds: 'its URL, or to the command that starts it, such as ["mcp-server-filesystem", "/srv/docs"]',
    },
    create: (settings, environment) => new McpConnector(settings, environment),
    stop: (environment) => Upstream.closeAll(environment),
  },
];

/** Safe to store and to show: a secret appears only as the name of an environment variable. */
export type ConnectorSettings =
  | (SqlSettings & { kind: 'sqlite'; file: Address })
  | (SqlSettings & { kind: 'postgres'; url_env: string })
  | (HttpSettings & { kind: 'http' });

/** A connector of a built-in kind, for use without a server. */
export function createConnector(
  settings: ConnectorSettings,
  environment: Environment = process.env,
): Connector {
  const place =
    'url_env' in settings
      ? { env: settings.url_env }
      : 'file' in settings
        ? settings.file
        : settings.base_url;
  const kind = BUILT_IN_KINDS.find((each) => each.kind === settings.kind) as ConnectorKind;
  return kind.create(
    { ...settings, ...(typeof place === 'string' ? { address: place } : { address_env: place.env }) },
    environment,
  );
}
