import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { LIMITS } from '#core/service/limits.ts';
import { Refused } from '../result.ts';

/** A URL for Streamable HTTP, or the command that starts a server on stdio. */
export type Place = URL | string[];

export function placeOf(address: string): Place {
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return new URL(address);
  try {
    const command: unknown = JSON.parse(address);
    if (Array.isArray(command) && command[0] && command.every((word) => typeof word === 'string'))
      return command;
  } catch {
    // The parser's own words would quote the value, which may hold a secret.
  }
  throw new Refused(
    'unreachable',
    'Its variable must hold a URL, or a command as a JSON array such as ["node", "server.js"].',
  );
}

/**
 * Runs between us and the upstream, and ends all of the upstream's processes once our end of the pipe closes. That
 * happens even when this server is killed, and even if the upstream pays no attention to its input.
 */
const KEEPER = `
const [command, ...words] = process.argv.slice(1);
const child = require('node:child_process').spawn(command, words, { stdio: ['pipe', 'inherit', 'inherit'], detached: process.platform !== 'win32' });
function end() {
  try { process.kill(-child.pid, 'SIGKILL'); } catch { child.kill('SIGKILL'); }
  process.exit();
}
child.on('error', (error) => { console.error(error.message); process.exit(1); }).on('exit', end);
child.stdin.on('error', () => {});
process.stdin.on('data', (bytes) => child.stdin.write(bytes)).on('close', () => { child.stdin.end(); setTimeout(end, 1000); });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);`;

/** No redirect is followed, since it would carry the credentials and the call to another address. */
function limitedFetch(onTooLarge: () => void): typeof fetch {
  return async (url, init) => {
    const response = await fetch(url, { ...init, redirect: 'error' });
    let bytes = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        if ((bytes += chunk.length) <= LIMITS.toolOutputBytes) return stream.enqueue(chunk);
        onTooLarge();
        stream.error(new Error('The answer is too large.'));
      },
    });
    return new Response(response.body?.pipeThrough(limit), response);
  };
}

interface Listeners {
  onTooLarge: () => void;
  onLog: (text: string) => void;
}

export async function transportTo(
  place: Place,
  headers: Record<string, string>,
  { onTooLarge, onLog }: Listeners,
): Promise<Transport> {
  if (place instanceof URL) {
    const { StreamableHTTPClientTransport } =
      await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
    return new StreamableHTTPClientTransport(place, {
      requestInit: { headers },
      fetch: limitedFetch(onTooLarge),
    });
  }
  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  // It inherits only a few harmless variables, such as PATH, and none of this server's secrets.
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ['-e', KEEPER, '--', ...place],
    stderr: 'pipe',
    maxBufferSize: LIMITS.toolOutputBytes,
  });
  transport.stderr?.on('data', (bytes) => onLog(String(bytes)));
  transport.onerror = ({ message }) => message.includes('exceeded maximum size') && onTooLarge();
  return transport;
}
