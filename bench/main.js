// usage: npm run bench [-- PART...]. docs/performance.md has the method.
import { cpus } from 'node:os';
import { measureCommands } from './commands.js';
import { ensureData } from './data.js';
import { measureHub } from './hub.js';
import { measureLedger } from './ledger.js';
import { measurePages } from './pages.js';
import { measurePostgres } from './postgres.js';
import { measureProof } from './proof.js';
import { measureReads } from './reads.js';
import { measureFindings, measureReview } from './review.js';
import { measureRunner } from './runner.js';
import { measureStorage } from './storage.js';
import { measureStrain } from './strain.js';
import { measureTools } from './tools.js';
import { measureWrites } from './writes.js';

const PARTS = {
  data: ensureData,
  pages: measurePages,
  reads: measureReads,
  hub: measureHub,
  commands: measureCommands,
  postgres: measurePostgres,
  storage: measureStorage,
  ledger: measureLedger,
  proof: measureProof,
  writes: measureWrites,
  tools: measureTools,
  runner: measureRunner,
  findings: measureFindings,
  review: measureReview,
  strain: measureStrain,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no part ${unknown}. The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} cores, ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await PARTS[name]();
}
