import { setImmediate } from 'node:timers/promises';
import type { Connector } from '#connectors/index.ts';
import { contextOf } from '#core/review/context.ts';
import { FINDING_KINDS } from '#core/review/finding.ts';
import { effectOf, PAGE_ROWS, type EffectRow } from '#core/writes/effect.ts';
import { sealPacket } from '#core/writes/packet.ts';
import { matchedBy } from '#core/writes/steps.ts';
import { storeEffect } from '#core/writes/stored-effect.ts';
import type { WriteHistory, WritePacket } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { policiesInForce } from '../policies/in-force.ts';
import { withRows } from './effects.ts';
import { findKinds } from './findings.task.ts';
import { historyOf } from './history.ts';
import { auditNow, refusalByAuditor } from './judge.ts';
import { countsOf, type Proposal } from './proposal.ts';
import { contentsOf } from './queries.ts';
import { identityHash } from './target-identity.ts';

const NOTHING_TO_APPROVE = {
  code: 'no_effect',
  reason: 'It would change no row. Check its conditions with a read.',
};

/** What other writes say of this one and, if a rule asks for them, the kinds of finding that its approver would see. */
async function reviewOf(
  reader: Reader,
  { shapeId, supersedes, target }: Proposal,
  packet: WritePacket,
  rows: readonly EffectRow[],
  pages: string[],
): Promise<{ history: WriteHistory; findings: string[] }> {
  const { db } = reader;
  const rowsOfWrite = async (id: string): Promise<EffectRow[]> =>
    (await withRows(db, effectOf((await contentsOf(db, id)).packet))).rows;
  const history = await historyOf(
    reader,
    { connectorId: packet.shape.connector, shapeId, supersedes, rows, maskedSince: target?.masks.since },
    rowsOfWrite,
  );
  const isAsked = (await policiesInForce(db)).some(({ rules }) =>
    rules.some(({ when }) => when.includes('findings')),
  );
  // Finding them is slow on many rows. If a rule asks only later, such a write is taken to have them all.
  if (!isAsked && rows.length > PAGE_ROWS) return { history, findings: [...FINDING_KINDS] };
  const job = { effect: effectOf(packet), pages, context: contextOf(packet, history) };
  const size = pages.reduce((sum, page) => sum + page.length, 0);
  return { history, findings: await reader.services.workers.run(findKinds, job, size) };
}

/** Dry-runs a proposal, and seals its packet around the effect that the target reports. */
export async function rehearse(reader: Reader, proposal: Proposal, connector: Connector): Promise<Proposal> {
  const { schema_version, shape_hash, steps, packet_hash, ...content } = proposal.blank;
  const dryRun = await connector.dryRun(steps, proposal.restores);
  if (!dryRun.ok) {
    const { code, reason } = dryRun.refusal;
    const isOurs = ['out_of_scope', 'not_allowed', 'too_large', 'rows_changed'].includes(code);
    return {
      ...proposal,
      refusal: { ...dryRun.refusal, reason: isOurs ? reason : `The dry run failed. ${reason}` },
    };
  }

  const { changes, effect, identity } = dryRun.value;
  const stored = effect && (await storeEffect(effect, setImmediate));
  const pages = stored?.pages ?? [];
  const counts = countsOf(content, changes.map(matchedBy));
  const packet = sealPacket({ ...content, counts, changes, ...(stored && { effect: stored.effect }) });
  const checks = await auditNow(reader, packet, proposal.shapeId);
  const isIdle =
    effect?.rows.length === 0 && effect.unseen.length === 0 && steps.every(({ kind }) => kind !== 'sql');
  return {
    ...proposal,
    rehearsed: {
      packet,
      pages,
      checks,
      identity: identityHash(reader.services, identity),
      ...(await reviewOf(reader, proposal, packet, effect?.rows ?? [], pages)),
    },
    refusal: refusalByAuditor(checks) ?? (isIdle ? NOTHING_TO_APPROVE : undefined),
  };
}
