import { hashJson } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type {
  HandoverPacket,
  HandoverPacketPaper,
  HandoverPacketRequest,
  NewHandover,
} from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { recordOnCase } from '../cases/cards.ts';
import type { CaseRow } from '../cases/tables.ts';
import { addToInbox } from '../inbox/items.ts';
import { caseTypeOf } from '../journeys/manifests.ts';
import { manifestForNewCase } from '../journeys/modules.ts';
import { documentOf, latestPapers } from '../papers/queries.ts';
import { readsOfCase } from './inherited-reads.ts';
import { storePacket } from './packet-paper.ts';

const DEFAULT_LIFETIME_S = 7 * 86_400;

async function pinPapers({ db }: Change, caseId: string, ids: string[]): Promise<HandoverPacketPaper[]> {
  const papers = await latestPapers(db, caseId);
  return ids.map((paper_id, index) => {
    const paper = papers.find(({ id }) => id === paper_id);
    if (!paper) badField(`/paper_ids/${index}`, 'unknown_paper', `is not a paper of ${caseId}`);
    return { paper_id, hash: paper.hash };
  });
}

async function composeRequest(
  change: Change,
  from: CaseRow,
  wanted: NewHandover,
): Promise<HandoverPacketRequest> {
  const { to_module } = wanted;
  if (to_module === from.module) badField('/to_module', 'same_module', `is the module of ${from.id} itself`);
  return {
    case_id: from.id,
    from_module: from.module,
    to_module,
    kind: caseTypeOf(await manifestForNewCase(change.db, to_module, '/to_module'), wanted.case_type).key,
    what: wanted.what.trim(),
    why: wanted.why.trim(),
    inherits: {
      papers: await pinPapers(change, from.id, wanted.paper_ids ?? []),
      grants: wanted.inherit_reads ? await readsOfCase(change, from) : [],
      handle_map: from.id,
    },
    done_means: wanted.done_means.map((text, index) => ({ id: `item-${index + 1}`, text: text.trim() })),
    closure_owner: 'requester',
    expires_at: secondsAfter(change.now, wanted.expires_in_s ?? DEFAULT_LIFETIME_S),
  };
}

/** Gives the id of the new handover. */
export async function requestHandover(change: Change, from: CaseRow, wanted: NewHandover): Promise<string> {
  const { db, actor, now } = change;
  const id = await change.nextId('HO');
  const paper = await storePacket(change, from, id, { request: await composeRequest(change, from, wanted) });
  // Read back, because storing put handles in place of any identifiers.
  const { request } = await documentOf<HandoverPacket>(db, paper);
  const { expires_at, to_module, inherits } = request;
  const shared = { id, case_id: from.id, row_version: 1 };
  const artefact_hash = hashJson(request);

  const { seq_no } = await recordOnCase(change, from, {
    kind: 'handover.requested',
    target: { type: 'handover', id },
    action: 'request',
    lineage: { to_module },
    counts: { papers: inherits.papers.length, grants: inherits.grants.length },
    hashes: { artefact: artefact_hash, packet: paper.hash },
    card: { kind: 'sub_case', payload: { handover_id: id, state: 'requested' } },
    event: { kind: 'handover.changed', handover_id: id },
    alsoTo: ['gates:engineer'],
  });
  await insertRows(db, 'handovers', {
    ...shared,
    expires_at,
    state: 'requested',
    ended_with_case: 0,
    opened_seq: seq_no,
    paper_id: paper.id,
    paper_hash: paper.hash,
    requested_by: actor.id,
    requested_at: now,
  });
  await addToInbox(change, {
    ...shared,
    artefact_hash,
    kind: 'handover',
    role: 'engineer',
    title: request.what,
    deadline: expires_at,
  });
  return id;
}
