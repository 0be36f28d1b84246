// Installs the package outside the checkout and tries the main job, the proxy and the runner. Takes a package spec, such as a git URL;
// by default, it packs this checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const PLUGIN = 'countersign-logbook';
const home = mkdtempSync(join(tmpdir(), 'countersign-package-'));
const run = (program, args, cwd = home) => execFileSync(program, args, { cwd, stdio: 'inherit' });

function pack() {
  run('npm', ['pack', '--loglevel=warn', '--pack-destination', home], process.cwd());
  return join(
    home,
    readdirSync(home).find((file) => file.endsWith('.tgz')),
  );
}

/** The plug-in of docs/connectors.md, as a package of its own. */
function packPlugin() {
  const folder = join(home, 'plugin');
  mkdirSync(folder);
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: PLUGIN, version: '1.0.0', type: 'module', exports: './index.js' }),
  );
  writeFileSync(
    join(folder, 'index.js'),
    /```js\n([^]*?)```/.exec(readFileSync('docs/connectors.md', 'utf8'))[1],
  );
  run('npm', ['pack', '--loglevel=warn'], folder);
  return join(folder, `${PLUGIN}-1.0.0.tgz`);
}

const spec = process.argv[2] ?? pack();
writeFileSync(
  join(home, 'package.json'),
  JSON.stringify({ type: 'module', allowScripts: { 'better-sqlite3': true } }),
);
run('npm', ['install', '--loglevel=error', spec, packPlugin(), 'ai@6', '@types/node@20']);

copyFileSync('scripts/package-user.ts', join(home, 'user.ts'));
run(resolve('node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', '--target', 'es2023', 'user.ts']);

const server = spawn(
  join(home, 'node_modules/.bin/countersign'),
  ['serve', '--demo', '--port', '0', '--plugin', PLUGIN],
  {
    cwd: home,
    stdio: ['ignore', 'pipe', 'inherit'],
    env: {
      ...process.env,
      COUNTERSIGN_CONNECTOR_FILES: JSON.stringify([
        process.execPath,
        resolve('node_modules/.bin/mcp-server-filesystem'),
        home,
      ]),
    },
  },
);
try {
  const [url] = /http\S+/.exec(
    String(await once(server.stdout, 'data', { signal: AbortSignal.timeout(120_000) })),
  );
  const page = await (await fetch(`${url}/inbox`)).text();
  const [, script] = /src="\.\/(assets\/[^"]+\.js)"/.exec(page);
  assert.equal((await fetch(`${url}/${script}`)).status, 200);
  run(process.execPath, ['user.js', url]);
  copyFileSync('scripts/plugin-user.js', join(home, 'plugin-user.js'));
  run(process.execPath, ['plugin-user.js', url, PLUGIN]);
  copyFileSync('scripts/agent-user.js', join(home, 'agent-user.js'));
  run(process.execPath, ['agent-user.js', url]);
  run('npx', ['--no', 'countersign', 'ledger', 'verify', 'ledger.jsonl']);
} finally {
  server.kill();
  await once(server, 'exit');
  rmSync(home, { recursive: true });
}
