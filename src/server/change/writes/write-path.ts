/**
 * The way of every write, from top to bottom: propose → rehearse → judge → gate → run → read back.
 *
 * One value goes the whole way. The dry run finds the effect; the packet's hash binds it; policy and the approver
 * judge it; the connector commits only if it finds the same again; and read-back and revert start from what it found.
 */
import type { Connector } from '#connectors/index.ts';
import type { Result } from '#connectors/result.ts';
import { compareRows, type ExpectedRow, type Sides } from '#core/claims/read-back.ts';
import type { Gate, Write } from '#generated/api.ts';
import { readerFor, SYSTEM, type Change, type Reader, type Services } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { findWorkableCase, type CaseRow } from '#server/work/index.ts';
import { holdWrite } from '../batches/hold.ts';
import { findConnector } from '../connectors/registry.ts';
import { grantWrite, settleWrite } from './advance.ts';
import { movedAway } from './clearance.ts';
import { endAttempt } from './end-attempt.ts';
import { withHeartbeat } from './heartbeat.ts';
import { judge, refusalByPipeline, screen } from './judge.ts';
import { logProposal } from './log.ts';
import { perform } from './perform.ts';
import { proposalOf, type Draft, type Proposal } from './proposal.ts';
import { readWrite, reasonToWait } from './queries.ts';
import { rehearse } from './rehearse.ts';
import { sendToGate } from './send-to-gate.ts';
import { runOf, startAttempt } from './start.ts';
import type { WriteRow } from './tables.ts';

/** Propose and rehearse. This waits on the target, so it comes before the command's transaction. */
export async function prepareWrite(reader: Reader, onCase: CaseRow, draft: Draft): Promise<Proposal> {
  const target = await findConnector(reader, draft.shape.connector, onCase.id);
  const proposal = await screen(reader, onCase, proposalOf(reader, onCase, draft, target));
  // What could never run is not tried, and learns none of the target's rows.
  if (proposal.refusal || !target) return proposal;
  return rehearse(reader, proposal, target.connector);
}

/** Judge the whole effect, and send the write where that says: nowhere, to a gate, into a batch, or on to run. */
export async function submitWrite(
  change: Change,
  caseId: string,
  prepared: Proposal,
  revises?: Gate,
): Promise<Write> {
  const onCase = await findWorkableCase(change, caseId);
  // An admin may have changed the connector during the dry run.
  const target = await findConnector(change, prepared.blank.shape.connector);
  const permission = await judge(change, onCase, { ...prepared, target });
  const denial = refusalByPipeline(permission);
  // A write that is denied keeps none of the rows that its dry run saw.
  const proposal = denial ? { ...prepared, rehearsed: undefined } : prepared;
  const write = await logProposal(change, onCase, proposal, permission);

  const refusal = denial ?? proposal.refusal;
  if (refusal) await settleWrite(change, write, { state: 'refused', ...refusal });
  else if (permission.effect === 'gate' || revises)
    await sendToGate(change, write, proposal, permission, revises);
  else if (permission.effect === 'hold') await holdWrite(change, write, proposal.blank.shape);
  else await grantWrite(change, write, { source: 'policy', packet_hash: write.packet_hash, approvals: 0 });
  return readWrite(change, write.id);
}

/**
 * Run a write that has its grant: judge it again, write, and record what the target says. The connector commits
 * only past the point of no return, where everything is judged once more and the grant is used up.
 */
export async function runWrite(services: Services, approved: WriteRow): Promise<void> {
  if (await reasonToWait(readerFor(services), approved)) return;
  const attempt = await transact(services, SYSTEM, (change) => startAttempt(change, approved));
  if (!attempt) return;
  await withHeartbeat(services, attempt, async () => {
    const run = await runOf(readerFor(services), attempt);
    const moved = { ok: false, refusal: { code: 'not_granted', reason: movedAway(attempt) } } as const;
    await endAttempt(services, attempt, run ? await perform(services, run) : moved);
  });
}

/** Read back, for a claim: set the rows that the write should have left beside the target's own. */
export async function readRowsBack(
  connector: Connector,
  expected: readonly ExpectedRow[],
): Promise<Result<Sides>> {
  if (expected.length === 0 || !connector.findRows)
    return { ok: false, refusal: { code: 'unsupported', reason: 'It changed no rows that have a key.' } };
  const found = await connector.findRows(expected);
  return found.ok ? { ok: true, value: compareRows(expected, found.value) } : found;
}
