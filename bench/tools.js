import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  envFor,
  httpClient,
  protocolServer,
  stdioClient,
  VARIABLE,
} from '#server/change/tools/testing/upstreams.ts';
import { createAgent } from '#sdk/index.ts';
import { atMost, HOME, median, ms, report, timed, withServer } from './measure.js';

const [WARM_UP, CALLS] = [300, 500];

export async function measureTools() {
  mkdirSync(HOME, { recursive: true });
  const [dataDir, folder] = [0, 1].map(() => resolve(mkdtempSync(join(HOME, 'scratch-'))));
  const read = { name: 'read_text_file', arguments: { path: join(folder, 'a.txt') } };
  writeFileSync(read.arguments.path, 'x'.repeat(1000));
  const upstream = [protocolServer('filesystem'), folder];

  async function measure({ url, call, openCase, say }) {
    const settings = { title: 'Files', kind: 'mcp', address_env: VARIABLE, read_tools: [read.name] };
    await call('admin', '/control/connectors', { id: 'files', settings });
    const { id } = await openCase('Busy');
    const agent = createAgent({ url, token: 'demo-agent' });
    const clients = {
      direct: await stdioClient(...upstream),
      stdio: await stdioClient('dist/node/cli.js', 'mcp', '--url', url, '--connector', 'files'),
      '/mcp': await httpClient({ url: `${url}/mcp?connector=files` }),
    };
    const work = {
      command: () => say(id, 'Working'),
      'command by the SDK': () =>
        agent.api.POST('/cases/{id}/messages', {
          params: { path: { id } },
          body: { kind: 'progress', payload: { text: 'Working' } },
        }),
      ...Object.fromEntries(
        Object.entries(clients).map(([name, client]) => [
          name,
          async () => {
            if ((await client.callTool(read)).isError) throw new Error(`The read by ${name} failed.`);
          },
        ]),
      ),
    };
    const elapsed = Object.fromEntries(Object.keys(work).map((name) => [name, []]));
    for (let index = 0; index < WARM_UP + CALLS; index++)
      for (const name in work) elapsed[name].push(await timed(work[name]));
    const of = (name) => median(elapsed[name].slice(WARM_UP));
    for (const name of ['command', 'command by the SDK', 'direct']) report(name, ms(of(name)));
    for (const name of ['stdio', '/mcp'])
      report(
        `${name}; what it adds, in each command`,
        ms(of(name)),
        ...['command', 'command by the SDK'].map((base) => atMost(of(name) - of('direct'), of(base), 2)),
      );
    for (const client of Object.values(clients)) await client.close();
  }
  await withServer(dataDir, measure, { env: envFor(process.execPath, ...upstream) });
  for (const each of [dataDir, folder]) rmSync(each, { recursive: true });
}
