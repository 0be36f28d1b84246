import { isUtf8 } from 'node:buffer';
import { hashJson, sha256Hex } from '../../../core/hash.ts';
import { secondsAfter } from '../../../core/instant.ts';
import type { Attachment, Paper } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { preparedCommand, rawRoute } from '../../platform/handlers.ts';
import { notFound, Problem } from '../../platform/problem.ts';
import { sweep } from '../../platform/sweep.ts';
import type { CaseRow } from '../cases/tables.ts';
import { asDownload } from '../papers/open-paper.ts';
import { contentOf } from '../papers/queries.ts';
import { readFile } from '../papers/read-file.ts';
import { storeBytes, storePaper } from '../papers/store-paper.ts';
import { conversationOf, findOwnRequest, wordingForCustomer, type Audience } from './projection.ts';

const KEPT_FOR_S = 7 * 86_400;
const MOST_UNSENT = 30;
const PROGRAM_TYPES =
  /^application\/(?:x-elf|x-msdownload|x-mach-binary|java-vm|java-archive|vnd\.android\.package-archive)$/;

export const uploadAttachment = preparedCommand(
  'uploadAttachment',
  (_reader, { query, body }) => readFile(query.name, body),
  async ({ db, actor, now }, _input, { name, bytes, format, media_type }) => {
    if (PROGRAM_TYPES.test(media_type)) {
      const detail = `${name} is not a picture or a document but a program, so we cannot take it.`;
      throw new Problem(422, 'file_type', detail);
    }
    const id = hashJson([actor.id, name, sha256Hex(bytes)]);
    await db
      .insertInto('request_uploads')
      .values({ id, principal_id: actor.id, name, format, media_type, content: bytes, at: now })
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
    return { id, name, bytes: bytes.length };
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

/** Turns the caller's own uploads into papers of the case, and keeps each as it was sent for them alone. */
export async function attach(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  ids: readonly string[] = [],
): Promise<AttachedFile[]> {
  const files: AttachedFile[] = [];
  for (const id of ids) {
    const upload = await change.db
      .deleteFrom('request_uploads')
      .where('id', '=', id)
      .where('principal_id', '=', change.actor.id)
      .returning(['name', 'format', 'media_type', 'content as bytes'])
      .executeTakeFirst();
    if (!upload)
      throw new Problem(
        422,
        'unknown_attachment',
        'We no longer have one of the files. Remove them, and attach them again.',
      );
    // A key of its own, so that a customer's file never becomes a version of the team's paper.
    const paper = await storePaper(change, onCase, { key: `attachment-${id.slice(0, 12)}`, file: upload });
    const { name, bytes } = upload;
    files.push({ paper, original: { id: await storeBytes(change, bytes), name, bytes: bytes.length } });
  }
  return files;
}

export const downloadAttachment = rawRoute('downloadAttachment', async ({ reader, reply }, { params }) => {
  const request = await findOwnRequest(reader, params.id);
  const find = async (audience: Audience): Promise<Attachment | undefined> =>
    (await conversationOf(reader.db, request, audience))
      .flatMap(({ attachments }) => attachments)
      .findLast(({ id }) => id === params.attachment_id);
  const { id, name } = (await find('customer')) ?? notFound('file', params.attachment_id);
  const content = await contentOf(reader.db, { hash: id });
  asDownload(reply, name);
  // Version 0.1 kept no original, and did not name the paper. All that is left of such a text has handles in it.
  const paper = await find('staff');
  if (!paper || paper.paper_id || !isUtf8(content)) return content;
  return Buffer.from((await wordingForCustomer(reader.db, request))(content.toString()));
});
