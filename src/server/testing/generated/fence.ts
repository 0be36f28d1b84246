import { Server, Socket } from 'node:net';
import { expect, onTestFinished, vi } from 'vitest';

/**
 * From now on, this process can connect only to ports that it has opened itself and to the suite's PostgreSQL.
 * Any other attempt is stopped before its name is looked up, and fails the test.
 */
export function fenceIn() {
  const [{ connect }, { listen }] = [Socket.prototype, Server.prototype];
  const servers = [];
  const stopped = [];
  const isOurs = ({ host, port, path }) =>
    path
      ? path.startsWith(`${process.env.TEST_POSTGRES_FOLDER}/`)
      : host === '127.0.0.1' && servers.some((server) => server.address()?.port === Number(port));

  vi.spyOn(Server.prototype, 'listen').mockImplementation(function (...args) {
    servers.push(this);
    return listen.apply(this, args);
  });
  vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (...args) {
    const [first] = args.flat();
    const wanted = typeof first === 'object' ? first : { path: String(first) };
    if (isOurs(wanted)) return connect.apply(this, args);
    stopped.push(wanted.path ?? `${wanted.host}:${wanted.port}`);
    throw new Error('This test may reach only its own servers.');
  });
  onTestFinished(() => {
    vi.restoreAllMocks();
    expect(stopped).toEqual([]);
  });
}

/** A copy of a request's JSON in which every field that says where to connect names one of the test's own. */
export function withOwnAddresses(json, { url, file }) {
  const text = JSON.stringify(json, function (key, value) {
    if (typeof value !== 'string') return value;
    if (key === 'address' && this.kind === 'sqlite') return file;
    if (key === 'address' || /(^|_)url$/.test(key)) return url;
    if (key === 'address_env') return 'COUNTERSIGN_CONNECTOR_NOT_SET';
    return key === 'path' ? value.replace(/^[/\\]+/, '/') : value;
  });
  return text && JSON.parse(text);
}
