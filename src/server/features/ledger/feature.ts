import { Readable } from 'node:stream';
import type { Feature } from '../../platform/feature.ts';
import { rawRoute } from '../../platform/handlers.ts';
import { ledgerHead, ledgerText } from '../../platform/ledger.ts';

const exportLedger = rawRoute('exportLedger', async ({ reader: { db }, reply }) => {
  const { seq_no } = await ledgerHead(db);
  reply
    .type('application/x-ndjson')
    .header('Content-Disposition', 'attachment; filename="ledger.jsonl"')
    .header('Ledger-Records', seq_no);
  return Readable.from(ledgerText(db, seq_no), { objectMode: false });
});

export const feature: Feature = { handlers: [exportLedger] };
