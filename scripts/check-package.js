// Installs the package outside the checkout and does the main job with it. Takes a package spec, such as a git URL;
// by default, it packs this checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const home = mkdtempSync(join(tmpdir(), 'countersign-package-'));
const run = (program, args, cwd = home) => execFileSync(program, args, { cwd, stdio: 'inherit' });

function pack() {
  run('npm', ['pack', '--loglevel=warn', '--pack-destination', home], process.cwd());
  return join(
    home,
    readdirSync(home).find((file) => file.endsWith('.tgz')),
  );
}

const spec = process.argv[2] ?? pack();
writeFileSync(
  join(home, 'package.json'),
  JSON.stringify({ type: 'module', allowScripts: { 'better-sqlite3': true } }),
);
run('npm', ['install', '--loglevel=error', spec, '@types/node@20']);

copyFileSync('scripts/package-user.ts', join(home, 'user.ts'));
run(resolve('node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', '--target', 'es2023', 'user.ts']);

const server = spawn(join(home, 'node_modules/.bin/countersign'), ['serve', '--demo', '--port', '0'], {
  cwd: home,
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const [url] = /http\S+/.exec(
    String(await once(server.stdout, 'data', { signal: AbortSignal.timeout(120_000) })),
  );
  const page = await (await fetch(`${url}/inbox`)).text();
  const [, script] = /src="\.\/(assets\/[^"]+\.js)"/.exec(page);
  assert.equal((await fetch(`${url}/${script}`)).status, 200);
  run(process.execPath, ['user.js', url]);
  run('npx', ['--no', 'countersign', 'ledger', 'verify', 'ledger.jsonl']);
} finally {
  server.kill();
  await once(server, 'exit');
  rmSync(home, { recursive: true });
}
