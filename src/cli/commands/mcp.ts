import type { Command } from 'commander';
import { serverAccess, urlOption } from '../server-address.ts';

async function run({ url }: { url: string }): Promise<void> {
  const access = serverAccess(url, "an agent's token. Under --demo, that is demo-agent");
  const { CONTRACT_SCHEMAS } = await import('#contracts/schemas.ts');
  const { serveMcp } = await import('#sdk/mcp/serve.ts');
  await serveMcp(access, CONTRACT_SCHEMAS);
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description("serve the agent's side as MCP tools over stdio, with the token in COUNTERSIGN_TOKEN")
    .addOption(urlOption())
    .action(run);
}
