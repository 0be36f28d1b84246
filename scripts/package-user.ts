// What check-package.js compiles and runs against the installed package.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as connectors from 'countersign/connectors';
import { createAgent, hashJson, type Gate } from 'countersign/sdk';

const [, , url = ''] = process.argv;
const agent = createAgent({ url, token: 'demo-agent' });
const approver = createAgent({ url, token: 'demo-approver' }).api;

const { id: caseId } = await agent.openCase({ module: 'support', title: 'From the packed SDK' });
const { id, row_version, packet }: Gate = await agent.openGate(caseId, { packet: { title: 'Go ahead?' } });
await approver.POST('/gates/{id}/decide', {
  params: { path: { id } },
  body: { decision: 'approve', row_version, artefact_hash: hashJson(packet) },
});
assert.equal((await agent.waitForDecision(id)).state, 'approved');

// Large enough to need a worker thread, and so the file that it loads.
const notes = await agent.storePaper(caseId, { key: 'notes', markdown: 'ann@example.org '.repeat(2000) });
assert.equal(notes.handles, 1);

// @ts-expect-error If the types were missing, a priority that does not exist would pass.
await assert.rejects(agent.openCase({ module: 'support', priority: 'whenever', title: 'Refused twice' }));
const probe: keyof connectors.Connector = 'probe';
assert.ok(Object.keys(connectors).length > 0, probe);

const ledger = await approver.GET('/control/ledger/export', { parseAs: 'text' });
writeFileSync('ledger.jsonl', ledger.data ?? '');
