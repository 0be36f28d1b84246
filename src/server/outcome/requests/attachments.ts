import { isUtf8 } from 'node:buffer';
import type { Expression } from 'kysely';
import { hashJson, sha256Hex } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Attachment, Paper } from '#generated/api.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { preparedCommand, rawRoute } from '#server/platform/handlers.ts';
import { notFound, Problem } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { sweep } from '#server/platform/sweep.ts';
import {
  asDownload,
  contentOf,
  keepStaged,
  preparePaper,
  readFile,
  requireWhole,
  stage,
  storePrepared,
  streamOf,
  withBytes,
  type CaseRow,
  type PreparedPaper,
  type Staged,
} from '#server/work/index.ts';
import { conversationOf, findOwnRequest, wordingForCustomer, type Audience } from './projection.ts';

const KEPT_FOR_S = 7 * 86_400;
const MOST_UNSENT = 30;
const PROGRAM_TYPES =
  /^application\/(?:x-elf|x-msdownload|x-mach-binary|java-vm|java-archive|vnd\.android\.package-archive)$/;

export const uploadAttachment = preparedCommand(
  'uploadAttachment',
  async (reader, { query, body }) => {
    const { workers } = reader.services;
    const { name, format, media_type } = await workers.inTurn(body.byteLength, () =>
      readFile(workers, query.name, body),
    );
    if (PROGRAM_TYPES.test(media_type)) {
      const detail = `${name} is not a picture or a document but a program, so we cannot take it.`;
      throw new Problem(422, 'file_type', detail);
    }
    return { name, format, media_type, ...(await stage(reader, body, body.hash)) };
  },
  async ({ db, actor, now }, { body }, file) => {
    const id = hashJson([actor.id, file.name, file.hash]);
    await requireWhole(db, file);
    await db
      .insertInto('request_uploads')
      .values({ ...file, id, principal_id: actor.id, at: now })
      .onConflict((clash) => clash.column('id').doUpdateSet({ at: now }))
      .execute();
    // Files that were attached and then removed must not pile up, nor stand in the way of new ones.
    const newest = db
      .selectFrom('request_uploads')
      .select('id')
      .where('principal_id', '=', actor.id)
      .orderBy('at', 'desc')
      .limit(MOST_UNSENT);
    await db
      .deleteFrom('request_uploads')
      .where('principal_id', '=', actor.id)
      .where('id', 'not in', newest)
      .execute();
    return { id, name: file.name, bytes: body.byteLength };
  },
);

export const dropOldUploads = sweep(
  'drop unsent attachments',
  ({ db, now }) =>
    db
      .selectFrom('request_uploads')
      .select('id')
      .where('at', '<', secondsAfter(now, -KEPT_FOR_S))
      .limit(20)
      .execute(),
  async ({ db }, { id }) => void (await db.deleteFrom('request_uploads').where('id', '=', id).execute()),
);

export interface AttachedFile {
  paper: Paper;
  original: Attachment;
}

interface PreparedFile {
  paper: PreparedPaper;
  original: Attachment;
  staged: Staged;
}

/** By the ids of their uploads. */
export type PreparedFiles = Map<string, PreparedFile>;

/** Masks the caller's own uploads. One that is gone is left out, since the command may turn out to be a repeat. */
export async function prepareFiles(
  reader: Reader,
  caseId: string,
  ids: readonly string[] = [],
): Promise<PreparedFiles> {
  const files: PreparedFiles = new Map();
  for (const id of ids) {
    const upload = await reader.db
      .selectFrom('request_uploads')
      .selectAll()
      .where('id', '=', id)
      .where('principal_id', '=', reader.actor.id)
      .executeTakeFirst();
    if (!upload) continue;
    const { name, format, media_type, content, parts } = upload;
    const staged = { content, parts, hash: upload.hash ?? sha256Hex(content) };
    // A key of its own, so that a customer's file never becomes a version of the team's paper.
    const key = `attachment-${id.slice(0, 12)}`;
    const file = await withBytes(reader, staged, async (bytes) => ({
      paper: await preparePaper(reader, caseId, { key, file: { name, format, media_type, bytes } }),
      original: { id: staged.hash, name, bytes: bytes.byteLength },
    }));
    files.set(id, { ...file, staged });
  }
  return files;
}

/** Turns the caller's own uploads into papers of the case, and keeps each as it was sent for them alone. */
export async function attach(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  prepared: PreparedFiles,
  ids: readonly string[] = [],
): Promise<AttachedFile[]> {
  const files: AttachedFile[] = [];
  for (const id of ids) {
    const file = prepared.get(id);
    const taking = change.db.deleteFrom('request_uploads').where('id', '=', id).returning('id');
    if (!file || !(await taking.executeTakeFirst()))
      throw new Problem(
        422,
        'unknown_attachment',
        'We no longer have one of the files. Remove them, and attach them again.',
      );
    await keepStaged(change, file.staged);
    files.push({ paper: await storePrepared(change, onCase, file.paper), original: file.original });
  }
  return files;
}

export const downloadAttachment = rawRoute('downloadAttachment', async ({ reader, reply }, { params }) => {
  const request = await findOwnRequest(reader, params.id);
  const find = async (audience: Audience): Promise<Attachment | undefined> =>
    (await conversationOf(reader.db, request, audience))
      .flatMap(({ attachments }) => attachments)
      .findLast(({ id }) => id === params.attachment_id);
  const { id, name, bytes } = (await find('customer')) ?? notFound('file', params.attachment_id);
  asDownload(reply, name);
  // Version 0.1 kept no original, and did not name the paper. All that is left of such a text has handles in it.
  const paper = await find('staff');
  if (!paper || paper.paper_id) return streamOf(reader.db, reply, { hash: id, bytes });
  const content = await contentOf(reader.db, { hash: id });
  if (!isUtf8(content)) return content;
  return Buffer.from((await wordingForCustomer(reader.db, request))(content.toString()));
});

export function waitingUploads(db: Database): Expression<string | null> {
  return db.selectFrom('request_uploads').select('hash').where('hash', 'is not', null).$asScalar();
}
