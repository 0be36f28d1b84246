import type { LedgerRecord, RequestEntryKind } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { maskIdentifiers, recordOnCase, type CaseEntry } from '#server/work/index.ts';
import type { AttachedFile } from './attachments.ts';
import type { Request } from './projection.ts';
import type { StoredAttachment } from './tables.ts';

const MOST_ENTRIES = 500;

interface NewEntry {
  kind: RequestEntryKind;
  text: string;
  files?: AttachedFile[];
  origin?: string;
  question?: { id: string; options: string[] };
}

function asStored({ paper: { id, hash, file_name, bytes }, original }: AttachedFile): StoredAttachment {
  return { id: hash, name: file_name, bytes, paper_id: id, original };
}

/** Adds to what the customer sees, and gives the text with handles, for the team and the agent. */
export async function addEntry(
  change: Change,
  request: Request,
  { kind, text, files = [], origin, question }: NewEntry,
): Promise<string> {
  const { db, actor, now } = change;
  const { count } = await db
    .selectFrom('request_entries')
    .select((all) => all.fn.countAll<number>().as('count'))
    .where('request_id', '=', request.id)
    .executeTakeFirstOrThrow();
  if (kind === 'message' && count >= MOST_ENTRIES)
    conflict(
      'conversation_full',
      `This request has reached the limit of ${MOST_ENTRIES} messages. Please send a new one.`,
    );
  const masked_text = await maskIdentifiers(change, request.case_id, text.trim());
  await insertRows(db, 'request_entries', {
    request_id: request.id,
    position: count + 1,
    kind,
    by_name: actor.customer_id === null ? null : actor.name,
    at: now,
    text: text.trim(),
    masked_text,
    attachments: JSON.stringify(files.map(asStored)),
    origin,
    question_id: question?.id,
    options: JSON.stringify(question?.options ?? []),
  });
  return masked_text;
}

type RequestRecord = Pick<CaseEntry, 'action'> & Partial<Pick<CaseEntry, 'kind' | 'hashes' | 'card'>>;

export function recordOnRequest(
  change: Change,
  request: Request,
  record: RequestRecord,
): Promise<LedgerRecord> {
  const { id, case_id, module, customer_id } = request;
  return recordOnCase(
    change,
    { id: case_id, module },
    {
      kind: 'message.posted',
      target: { type: 'request', id },
      lineage: { request_id: id, customer_id },
      ...record,
    },
  );
}

/** An entry together with its card and its record. */
export async function recordEntry(
  change: Change,
  request: Request,
  entry: NewEntry,
  record: Partial<RequestRecord> = {},
): Promise<{ record: LedgerRecord; masked: string }> {
  const masked = await addEntry(change, request, entry);
  const card = { kind: 'customer', payload: { entry: entry.kind, text: masked } } as const;
  return {
    masked,
    record: await recordOnRequest(change, request, { action: `customer_${entry.kind}`, card, ...record }),
  };
}
