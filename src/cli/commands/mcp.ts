import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { caseOption, serverAccess, urlOption, waitOption } from '../server-address.ts';

async function run({
  url,
  connector,
  case: caseId,
  wait,
}: {
  url: string;
  connector?: string;
  case?: string;
  wait: number;
}): Promise<void> {
  const access = serverAccess(url, "an agent's token. Under --demo, that is demo-agent");
  if (caseId && !connector) throw new Error('--case needs --connector.');
  const { serveOnStdio } = await import('#sdk/mcp/stdio.ts');
  if (connector) {
    const { proxyServer } = await import('#sdk/mcp/proxy-server.ts');
    return serveOnStdio(
      proxyServer(access, {
        connector: connector.trim().toLowerCase(),
        caseId,
        session: randomUUID(),
        waitSeconds: wait,
      }),
    );
  }
  const { CONTRACT_SCHEMAS } = await import('#contracts/schemas.ts');
  const { agentServer } = await import('#sdk/mcp/agent-server.ts');
  await serveOnStdio(agentServer(access, CONTRACT_SCHEMAS));
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description("serve the agent's side as MCP tools over stdio, with the token in COUNTERSIGN_TOKEN")
    .addOption(urlOption())
    .option('--connector <id>', "serve this MCP connector's own tools instead, behind policy and gates")
    .addOption(caseOption())
    .addOption(waitOption())
    .action(run);
}
