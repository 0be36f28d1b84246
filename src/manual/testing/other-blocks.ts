/** Blocks that the tests of their own subject run, by the test's file. */
export const RUN_ELSEWHERE = {
  'src/cli/commands/config.test.ts': ['config.md: Keep the configuration in a file (yaml)'],
  'src/cli/commands/hook.test.ts': ['own-tools.md: Claude Code (json)'],
  'src/sdk/adapters/adapters.test.ts': [
    'own-tools.md: AI SDK (js)',
    'own-tools.md: LangGraph (js)',
    'own-tools.md: OpenAI Agents (js)',
  ],
  'src/sdk/examples.test.ts': [
    'guide-agent.md: Ask for a decision with the SDK (js)',
    'guide-agent.md: Ask for a decision over HTTP (bash)',
  ],
  'src/sdk/mcp/mcp.test.ts': ['mcp.md: Connect through MCP (json)'],
  'src/server/change/tools/proxy.test.ts': ['mcp.md: Put an MCP server behind a gate (json)'],
  'src/server/change/writes/first-write.test.ts': [
    'connectors.md: Connect a database or a service (json)',
    'guide-agent.md: Write to your own database (sql)',
    'guide-agent.md: Write to your own database (js)',
  ],
};

/** Blocks that no test runs, by the reason. */
export const NOT_RUN = {
  'It builds and runs the tests themselves.': [
    'README.md: Countersign (sh)',
    'testing.md: Effects against full dumps (sh)',
    'testing.md: The simulation (sh)',
    'testing.md: Generated requests (sh)',
  ],
  'It installs from the network, for the whole machine. `npm run test:package` tries the packed file.': [
    'README.md: Use it on your own database (sh)',
    'guide-admin.md: Install it (sh)',
  ],
  'It builds and runs the benchmark.': ['performance.md: Performance (sh)'],
  'It is a diagram, or a sketch of a screen.': [
    'architecture.md: Architecture (mermaid)',
    "architecture.md: The server's areas (mermaid)",
    'guide-approver.md: Read a write (text)',
  ],
};
