// A server process, `node crashing-server.js DATA_DIR [DATABASE_URL]`, that can be told to die at one step of a write.
import { HttpConnector } from '#connectors/http/http-connector.ts';
import { Upstream } from '#connectors/mcp/upstream.ts';
import { Session } from '#connectors/sql/session.ts';
import { SqlConnector } from '#connectors/sql/sql-connector.ts';
import { createMockServer } from '#mock/mock-server.ts';

const [dataDir, databaseUrl] = process.argv.slice(2);

// Sent by the test, once the dry run is over.
process.once('message', (step) => {
  const [moment, method] = step.split(' ');
  const owner = [SqlConnector.prototype, Session.prototype, Upstream.prototype].find(
    (each) => method !== 'executeEffect' && method in each,
  );
  const target = method === 'fetch' ? globalThis : (owner ?? HttpConnector.prototype);
  const original = target[method];
  target[method] = async function (...args) {
    if (moment === 'after') await original.apply(this, args);
    process.kill(process.pid, 'SIGKILL');
  };
  process.send('armed');
});

const server = await createMockServer({
  dataDir,
  databaseUrl,
  basePath: '',
  env: process.env,
  plays: () => false,
});
process.send(await server.listen({ host: '127.0.0.1', port: 0 }));
