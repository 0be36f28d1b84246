// Follows a write from its packet, through its approval and its start, to what it committed.
import type {
  LedgerRecord,
  ToolOutput,
  WriteGatePacket,
  WritePacket,
  WritePacketChange,
  WritePacketEffect,
} from '#generated/api.ts';
import { countOf, listOf, spaced } from '../text/words.ts';
import { consequenceOf } from '../writes/consequence.ts';
import { compareEffects, describeDrift } from '../writes/drift.ts';
import { effectOf, effectOfSteps, type Effect, type EffectRow } from '../writes/effect.ts';
import { maskedIn } from '../writes/masked.ts';
import { hashPacket } from '../writes/packet.ts';
import { changedColumns, rowName } from '../writes/rows.ts';
import { countRows, toolStepOf } from '../writes/steps.ts';
import { ProofFault } from './open-bundle.ts';
import { UNSIGNED_APPROVAL } from './passkey.ts';
import type { Story } from './story.ts';

const ROWS_TOLD = 5;

/** Undefined if a page of its rows is a gap. */
function withRows({ bundle }: Story, { pages, ...effect }: WritePacketEffect): Effect | undefined {
  const found = pages.map((hash) => bundle.content<EffectRow[]>(hash));
  return found.every((rows) => rows !== undefined)
    ? { ...effect, rows: pages.length > 0 ? found.flat() : effect.rows }
    : undefined;
}

function describeRow(row: EffectRow): string {
  const values = changedColumns(row).map(
    (column) => `${column} from ${row.before?.[column]} to ${row.after?.[column]}`,
  );
  return `${rowName(row)}: ${row.action === 'update' ? values.join(', ') : row.action === 'insert' ? 'added' : 'deleted'}`;
}

/** Who let it start, in words. */
function authorityFor(story: Story, proposed: LedgerRecord, started: LedgerRecord): string {
  const { id } = proposed.target;
  const { gate_id, batch_id } = started.lineage;
  const earlier = (records: LedgerRecord[]): LedgerRecord[] =>
    records.filter(({ seq_no }) => seq_no < started.seq_no);
  if (gate_id) {
    const [opened] = story.about(gate_id, 'gate.opened');
    const decisions = earlier(story.about(gate_id, 'gate.decided'));
    if (!opened || decisions.at(-1)?.action.actual !== 'approved')
      throw new ProofFault(id, `It started before ${gate_id} was approved.`);
    const shown = story.bundle.content<WriteGatePacket>(opened.hashes.artefact);
    if (shown && (shown.write_id !== id || hashPacket(shown.write) !== proposed.hashes.packet))
      throw new ProofFault(id, `Its packet is not the one that was approved at ${gate_id}.`);
    if (!shown)
      story.notProven.push(`That ${gate_id} showed the packet of ${id}: the gate’s packet is a gap.`);
    return `${listOf(
      decisions.map((decided) => story.who(decided)),
      'and',
    )} approved`;
  }
  if (batch_id) {
    const [released] = earlier(story.about(batch_id, 'batch.decided'));
    const packets = story.bundle.content<string[]>(released?.hashes.artefact);
    if (
      !released ||
      !packets?.includes(proposed.hashes.packet ?? '') ||
      released.actor.id === proposed.actor.id
    )
      throw new ProofFault(id, `No second person released its packet from ${batch_id} before it started.`);
    story.tell(released, `${story.who(released)} released ${id} from the batch ${batch_id}.`, { tone: 'ok' });
    return `${story.who(released)} released`;
  }
  if (proposed.action.actual !== 'allow')
    throw new ProofFault(id, 'It needed an approval, and started with none.');
  return 'policy allowed with no approval';
}

/** The rows that a committed write reported, if they are all here. */
export function resultOfCommit(story: Story, committed: LedgerRecord): Effect | undefined {
  const { content } = story.bundle;
  const { packet, effect, changes } = committed.hashes;
  const reported = content<WritePacketEffect>(effect);
  const steps = content<WritePacket>(packet)?.steps;
  const own = content<WritePacketChange[]>(changes);
  return effect ? reported && withRows(story, reported) : steps && own && effectOfSteps(steps, own);
}

function followCommit(
  story: Story,
  packet: WritePacket | undefined,
  committed: LedgerRecord,
  authority: string,
): void {
  const { id } = committed.target;
  const shown = packet && withRows(story, effectOf(packet));
  const ran = resultOfCommit(story, committed);
  if (story.about(id, 'write.reconciled').some(({ action }) => action.requested === 'resolve')) {
    story.notProven.push(`That ${id} landed: its outcome was unknown, and a person said that it had.`);
    return story.tell(committed, `${id} was recorded as landed, on a person’s word.`, { tone: 'warn' });
  }
  if (packet?.shape.form === 'E') {
    const hasFailed = story.bundle.content<ToolOutput>(committed.hashes.output)?.isError;
    story.proven.push(`${id} sent the very ${toolStepOf(packet) ? 'call' : 'requests'} that ${authority}.`);
    const answer = hasFailed ? 'the tool answered with an error' : 'its target accepted it';
    return story.tell(committed, `${id} was sent, and ${answer}.`, { tone: hasFailed ? 'warn' : 'ok' });
  }
  const { drift, unseen } = shown && ran ? compareEffects(shown, ran) : { drift: undefined };
  // A copy of a masked value has a new handle each time, so two handles may differ and hide the same value.
  const isMasked = maskedIn(JSON.stringify(drift ?? [])).length > 0;
  if (unseen ?? (drift?.length && !isMasked))
    throw new ProofFault(
      id,
      `What ran is not what ${authority}. ${unseen ?? describeDrift(drift ?? []).reason}`,
    );
  if (drift?.length === 0)
    story.proven.push(`${id} changed exactly the ${countRows(ran?.rows.length ?? 0)} that ${authority}.`);
  else
    story.notProven.push(
      `That ${id} changed exactly the rows that ${authority}: some of them are ${drift ? 'masked' : 'a gap'}.`,
    );
  if (ran?.unseen.length)
    story.notProven.push(
      `What ${id} changed in ${listOf(
        ran.unseen.map(({ table }) => table),
        'and',
      )}, which could not be seen.`,
    );
  const rows = ran?.rows ?? [];
  const more = rows.length > ROWS_TOLD ? [`And ${countOf(rows.length - ROWS_TOLD, 'more row')}.`] : [];
  story.tell(committed, `${id} committed ${countRows(committed.counts.rows ?? rows.length)}.`, {
    details: [...rows.slice(0, ROWS_TOLD).map(describeRow), ...more],
    tone: 'ok',
  });
}

export function followWrite(story: Story, id: string): void {
  const [proposed] = story.about(id, 'write.proposed');
  if (!proposed) throw new ProofFault(id, 'It was never proposed.');
  const packet = story.bundle.content<WritePacket>(proposed.hashes.packet);
  const what = packet ? `, to ${consequenceOf(packet)} on ${packet.shape.connector}` : '';
  story.tell(proposed, `${story.who(proposed)} proposed ${id}${what}.`, {
    details: packet ? [packet.title] : [],
  });

  const starts = story.about(id, 'write.started');
  const commits = story.about(id, 'write.committed');
  if ([...starts, ...commits].some(({ hashes }) => hashes.packet !== proposed.hashes.packet))
    throw new ProofFault(id, 'It ran with another packet than was proposed.');
  const [started] = starts;
  const committed = commits.at(-1);
  if (committed && (!started || started.seq_no > committed.seq_no))
    throw new ProofFault(id, 'It committed with no recorded start.');
  const authority = started && authorityFor(story, proposed, started);
  if (committed && authority) followCommit(story, packet, committed, authority);

  for (const ended of [...story.about(id, 'write.refused'), ...story.about(id, 'write.rolled_back')]) {
    if (ended.action.actual === UNSIGNED_APPROVAL)
      throw new ProofFault(
        id,
        'The store held an approval of it that no passkey had signed. The server refused it, so nothing ran.',
      );
    story.tell(ended, `${id} changed nothing: ${spaced(ended.action.actual)}.`);
  }
  for (const reverted of story.about(id, 'write.reverted'))
    story.tell(reverted, `${id} was taken back by ${reverted.lineage.reverted_by}.`, { tone: 'warn' });
  const isOpen =
    started &&
    !committed &&
    story.about(id, 'write.rolled_back').length + story.about(id, 'write.refused').length === 0;
  if (isOpen) story.notProven.push(`What became of ${id}, which has started and has no outcome yet.`);
}
