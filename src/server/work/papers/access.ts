import { scopeOf } from '#core/access/can.ts';
import type { Reader } from '#server/platform/context.ts';
import { isOnCase, notOnCase, ownCases } from '../cases/access.ts';

/** The hashes of the only versions that the caller may see, which were handed over to its cases. Undefined for all. */
export async function handedOverVersions(reader: Reader, paperId: string): Promise<string[] | undefined> {
  const { db } = reader;
  if (scopeOf(reader.actor).agent_id === undefined) return undefined;
  const paper = await db.selectFrom('papers').select('case_id').where('id', '=', paperId).executeTakeFirst();
  if (!paper || (await isOnCase(reader, paper.case_id))) return undefined;
  // Asked last, since it counts the agent's cases, and most papers are read on their own case.
  const isOwn = await ownCases(reader);
  if (!isOwn) return undefined;
  const shares = await db
    .selectFrom('paper_shares')
    .select('hash')
    .where('paper_id', '=', paperId)
    .where(isOwn('paper_shares.case_id'))
    .execute();
  if (shares.length === 0) throw notOnCase(reader, paper.case_id);
  return shares.map(({ hash }) => hash);
}
