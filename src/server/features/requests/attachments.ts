import { hashJson, sha256Hex } from '../../../core/hash.ts';
import { secondsAfter } from '../../../core/instant.ts';
import type { Attachment, Paper } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { preparedCommand } from '../../platform/handlers.ts';
import { Problem } from '../../platform/problem.ts';
import { sweep } from '../../platform/sweep.ts';
import type { CaseRow } from '../cases/tables.ts';
import { readFile } from '../papers/read-file.ts';
import { storePaper } from '../papers/store-paper.ts';

const KEPT_FOR_S = 7 * 86_400;
const MOST_UNSENT = 30;
const ACCEPTED_TYPES =
  /^(?:image\/|text\/|application\/(?:pdf|json|vnd\.openxmlformats-officedocument\.|vnd\.oasis\.opendocument\.))/;

export const uploadAttachment = preparedCommand(
  'uploadAttachment',
  (_reader, { query, body }) => readFile(query.name, body),
  async ({ db, actor, now }, _input, { name, bytes, format, media_type }) => {
    if (!ACCEPTED_TYPES.test(media_type)) {
      const detail = `${name} is not a picture, a PDF, an office document or a text file, so we cannot take it.`;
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

/** Turns the caller's own uploads into papers of the case. */
export async function attach(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  ids: readonly string[] = [],
): Promise<Paper[]> {
  const papers: Paper[] = [];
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
    papers.push(await storePaper(change, onCase, { key: `attachment-${id.slice(0, 12)}`, file: upload }));
  }
  return papers;
}

export function asAttachment({ hash, file_name, bytes }: Paper): Attachment {
  return { id: hash, name: file_name, bytes };
}
