// What check-package.js runs against a plug-in that is installed beside the package.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { CONFORMANCE_CHECKS } from 'countersign/connectors';
import { createAgent } from 'countersign/sdk';
import { withApproval } from 'countersign/sdk/ai';

const { default: logbook } = await import(process.argv[3]);
const file = resolve('log');
const shape = {
  schema_version: 1,
  name: 'note',
  title: 'Add a note',
  connector: 'log',
  form: 'E',
  case_types: ['any'],
  expires_at: '2999-01-01T00:00:00Z',
  parameters: {},
  steps: [{ kind: 'http', method: 'POST', path: '/notes', body: { text: 'Hello' } }],
};
for (const check of CONFORMANCE_CHECKS.filter(({ form = 'E' }) => form === 'E')) {
  writeFileSync(file, '');
  await check.run({
    connector: logbook.create({ name: 'log', options: { file } }),
    unreachable: logbook.create({ name: 'log', options: { file: resolve('no/such') } }),
    shape,
    parameters: {},
    check: { check_type: 'state_readback', query: { path: '/' } },
    snapshot: async () => readFileSync(file, 'utf8'),
  });
}

const { api } = createAgent({ url: process.argv[2], token: 'demo-admin' });
const add = (options) =>
  api.POST('/control/connectors', {
    body: { id: 'log', settings: { title: 'Log', kind: 'logbook', options } },
  });
await assert.rejects(add({}), /file/);
await add({ file });
const probed = await api.POST('/control/connectors/{id}/probe', {
  params: { path: { id: 'log' } },
  body: {},
});
assert.equal(probed.data.probe.status, 'direct');
assert.deepEqual(withApproval({}), {});
