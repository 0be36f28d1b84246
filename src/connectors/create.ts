import type { Connector } from './connector.ts';
import { HttpConnector, type HttpSettings } from './http/http-connector.ts';
import { Secrets, type Address, type Environment } from './secrets.ts';
import { postgresDriver } from './sql/postgres/driver.ts';
import type { SqlSettings } from './sql/settings.ts';
import { SqlConnector } from './sql/sql-connector.ts';
import { sqliteDriver } from './sql/sqlite/driver.ts';

/** Safe to store and to show: a secret appears only as the name of an environment variable. */
export type ConnectorSettings =
  | (SqlSettings & { kind: 'sqlite'; file: Address })
  | (SqlSettings & { kind: 'postgres'; url_env: string })
  | (HttpSettings & { kind: 'http' });

export function createConnector(
  settings: ConnectorSettings,
  environment: Environment = process.env,
): Connector {
  switch (settings.kind) {
    case 'sqlite': {
      const secrets = new Secrets([], environment);
      return new SqlConnector(
        settings,
        sqliteDriver(() => secrets.locate(settings.file)),
        secrets,
      );
    }
    case 'postgres': {
      const secrets = new Secrets([settings.url_env], environment);
      return new SqlConnector(
        settings,
        postgresDriver(() => secrets.get(settings.url_env)),
        secrets,
      );
    }
    case 'http':
      return new HttpConnector(settings, new Secrets(Object.values(settings.headers_env ?? {}), environment));
  }
}
