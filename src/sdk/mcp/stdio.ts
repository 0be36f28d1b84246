import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { exactInput } from './exact-input.ts';

/** Serves on standard input and output, until the input ends. */
export async function serveOnStdio(server: Server): Promise<void> {
  const input = exactInput(process.stdin, (refusal) => server.transport?.send(refusal));
  input.once('end', () => void server.close());
  await server.connect(new StdioServerTransport(input));
}
