import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { rewritten, UNLOCK_LEDGER } from '#server/oversight/ledger/testing/tamper.ts';
import { proofSteps } from '#server/oversight/proof/testing/proof-server.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { BIN, runCli } from '../testing/run-cli.ts';

const verify = (proof, key, ...more) =>
  runCli(['proof', 'verify', 'proof.json', '--key', 'key.txt', ...more], {
    files: { 'proof.json': proof, 'key.txt': key },
  });

it('tells the mock’s premium fix and a refuted case truly, with the server stopped', async () => {
  const server = await startTestServer({ stories: 'all' });
  const { as, decide } = server;
  const { key, bundleOf } = proofSteps(server);
  let guide;
  await expect
    .poll(async () => (guide = await as('approver').read('/mock/guide')).gate_id, { timeout: 60_000 })
    .toBeTruthy();
  const gate = await as('approver').read(`/gates/${guide.gate_id}`);
  await decide('approver', gate);
  await expect
    .poll(async () => (await as('auditor').read(`/cases/${gate.case_id}/verdict`)).claim?.state, {
      timeout: 60_000,
    })
    .toBe('verified');
  const refuted = (await server.records()).find(
    ({ kind, action }) => kind === 'claim.decided' && action.actual === 'refuted',
  );
  const [fix, failure, verifierKey] = [
    await bundleOf(gate.case_id),
    await bundleOf(refuted.lineage.case_id),
    await key(),
  ];
  await server.stop();

  const good = verify(
    `\uFEFF${JSON.stringify(fix, null, 2).replaceAll('\n', '\r\n')}`,
    `\uFEFF${verifierKey} \r\n`,
  );
  expect([good.status, good.stderr]).toEqual([0, '']);
  expect(good.stdout).toMatch(/^The proof of CS-\d+ holds, and shows that its claim is verified\./);
  expect(good.stdout).toContain('policies (id 1040): premium from 4125.00 to 412.50');
  expect(good.stdout).toMatch(/changed exactly the 3 rows that .* approved/);

  const bad = verify(JSON.stringify(failure), verifierKey, '--json');
  const report = JSON.parse(bad.stdout);
  expect([bad.status, report.verdict]).toEqual([0, 'refuted']);
  expect(report.not_proven).toContain('That the work was done: its claim is refuted.');
  expect(report.story).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('It failed'), tone: 'bad' }),
  );

  const cut = verify(JSON.stringify({ ...fix, records: fix.records.slice(0, -1) }), verifierKey);
  expect([cut.status, cut.stdout]).toEqual([
    1,
    expect.stringMatching(/^The proof does not hold\.\nAt \/records: /),
  ]);
  for (const [proof, cause] of [
    ['', /not a Countersign proof/],
    [JSON.stringify(fix).slice(0, 500), /Not JSON/],
    [JSON.stringify({ ...fix, version: 2 }), /\/version/],
    [`{"format":"countersign-proof","records":[${'0,'.repeat(5_000_000)}0]}`, /more parts/],
    [Buffer.from(JSON.stringify(fix), 'utf16le'), /not a Countersign proof|Not UTF-8/],
    [Buffer.alloc(65 * 2 ** 20, ' '), /larger than the limit of 64 MiB/],
  ])
    expect(verify(proof, verifierKey)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  expect(verify(JSON.stringify(fix), 'nonsense')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/key.txt: This is not a verifier key/),
  });
});

it('watches a ledger grow, and keeps the evidence when it is rewritten or cut', async () => {
  const server = await startTestServer();
  const { key, inStore } = proofSteps(server);
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'key.txt'), await key());
  const args = ['ledger', 'watch', '--url', server.url, '--key', 'key.txt', '--state', 'seen.note'];
  const watch = (...more) =>
    promisify(execFile)(process.execPath, [BIN, ...args, ...more], {
      cwd,
      env: { COUNTERSIGN_TOKEN: 'demo-auditor' },
    }).then(
      (ran) => ({ code: 0, ...ran }),
      (failed) => failed,
    );

  expect(await watch('--once')).toMatchObject({ code: 0, stdout: expect.stringContaining('first look') });
  await server.openCase();
  expect(await watch('--once')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('still begins with'),
  });
  const kept = readFileSync(join(cwd, 'seen.note'), 'utf8');

  await server.openCase();
  const lines = (await server.as('auditor').read('/control/ledger/export')).trim().split('\n');
  await inStore(
    ...UNLOCK_LEDGER[server.services.store.dialect],
    ...rewritten(lines, 3).map(
      ({ seq_no, line, record_hash }) =>
        `update ledger set line = '${line}', record_hash = '${record_hash}' where seq_no = ${seq_no}`,
    ),
    'delete from ledger_tree',
  );
  expect(await watch('--every', '0.1')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('the ledger was rewritten'),
  });
  expect(readFileSync(join(cwd, 'seen.note'), 'utf8')).toBe(kept);
  expect(readFileSync(join(cwd, 'seen.note.refused'), 'utf8')).toContain(`\n${lines.length}\n`);

  await inStore('delete from ledger where seq_no > 20');
  expect(await watch('--once')).toMatchObject({ code: 1, stdout: expect.stringContaining('cut off') });
  await server.stop({ check: false });
  expect(await watch('--once')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('could not be asked'),
  });
});
