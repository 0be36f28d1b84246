import { Option, type Command } from 'commander';

async function run({ url }: { url: string }): Promise<void> {
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (!token) throw new Error("Set COUNTERSIGN_TOKEN to an agent's token. Under --demo, that is demo-agent.");
  if (!/^https?:\/\//i.test(url.trim()) || !URL.canParse(url))
    throw new Error(`"${url}" is not an address such as http://127.0.0.1:4400.`);
  const { CONTRACT_SCHEMAS } = await import('#contracts/schemas.ts');
  const { serveMcp } = await import('#sdk/mcp/serve.ts');
  await serveMcp({ url, token }, CONTRACT_SCHEMAS);
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description("serve the agent's side as MCP tools over stdio, with the token in COUNTERSIGN_TOKEN")
    .addOption(
      new Option('--url <url>', "the console's address")
        .env('COUNTERSIGN_URL')
        .default('http://127.0.0.1:4400'),
    )
    .action(run);
}
