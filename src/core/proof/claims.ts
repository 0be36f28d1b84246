// Works the newest verdict out again, from the evidence as it was recorded.
import type { LedgerRecord } from '#generated/api.ts';
import { chooserOf, CHOSEN_BY } from '../claims/chosen-by.ts';
import { compareRows, statesLeftBy } from '../claims/read-back.ts';
import type { Findings, Statement } from '../claims/statement.ts';
import { CHECK_NAMES } from '../claims/verdict.ts';
import { weighClaim, type EvidenceItem } from '../claims/weigh.ts';
import { canonicalJson } from '../json/hash.ts';
import { excerpt } from '../text/words.ts';
import { ProofFault } from './open-bundle.ts';
import type { Story } from './story.ts';
import { resultOfCommit } from './writes.ts';

const TONES = { verified: 'ok', unverified: 'warn', refuted: 'bad' } as const;
const QUOTED_CHARACTERS = 300;

/** Says whether a read-back asked for the rows that its write left. A later write may have changed what it expects. */
function followReadBack(story: Story, { covers: [id] = [], expected, observed_value }: EvidenceItem): void {
  const committed = story.about(id, 'write.committed').at(-1);
  const rows = committed && resultOfCommit(story, committed)?.rows;
  if (!rows?.length || canonicalJson(expected) !== canonicalJson(observed_value)) return;
  const asked = compareRows(statesLeftBy(rows), new Map()).expected;
  if (canonicalJson(asked) === canonicalJson(expected))
    story.proven.push(`The server read back the very rows that ${id} left, and found them so.`);
  else
    story.notProven.push(
      `That the read-back of ${id} asked for all that it left: it expected other values, as it does after a later write.`,
    );
}

function tellOfEvidence(story: Story, recorded: LedgerRecord, item: EvidenceItem, counts: boolean): void {
  const outcome = recorded.action.actual;
  const chooser = item.source === 'named_check' ? ', which the agent chose' : '';
  const show = (value: unknown): string => excerpt(JSON.stringify(value), QUOTED_CHARACTERS);
  const result =
    outcome === 'set_aside'
      ? `It failed, and ${story.who(recorded)} set it aside`
      : `It ${outcome}${counts ? '' : ', but does not count'}`;
  story.tell(
    recorded,
    `${story.bundle.nameOf(item.by.id)} made a ${CHECK_NAMES[item.check_type]} of ${item.target}${chooser}. ${result}.`,
    {
      details:
        outcome === 'failed' ? [`Expected ${show(item.expected)}`, `Found ${show(item.observed_value)}`] : [],
      tone: outcome === 'failed' ? 'bad' : counts ? 'ok' : 'warn',
    },
  );
}

/** The findings may leave out neither a write that stands nor a verifier's last word. */
function requireWhole(story: Story, decided: LedgerRecord, { mutations, evidence }: Findings): void {
  const earlier = story.bundle.records.filter(({ seq_no }) => seq_no < decided.seq_no);
  const lastWords = new Map<string, string>();
  for (const { kind, target, lineage, hashes } of earlier) {
    const stands =
      kind === 'write.committed' && !lineage.reverts && story.about(target.id, 'write.reverted').length === 0;
    if (
      stands &&
      story.about(target.id, 'write.rolled_back').length === 0 &&
      !mutations.some(({ id }) => id === target.id)
    )
      throw new ProofFault(decided.target.id, `Its verdict leaves out ${target.id}.`);
    const item =
      lineage.source === 'verifier' ? story.bundle.content<EvidenceItem>(hashes.evidence) : undefined;
    if (item) lastWords.set(canonicalJson([item.by.id, item.check_type, item.target]), item.id);
  }
  for (const id of lastWords.values())
    if (!evidence.some((piece) => piece.id === id))
      throw new ProofFault(decided.target.id, `Its verdict leaves out the check ${id}.`);
}

export function followClaim(story: Story, submitted: LedgerRecord): void {
  const { content, records } = story.bundle;
  const { id } = submitted.target;
  const statement = content<Statement>(submitted.hashes.statement);
  story.tell(submitted, `${story.who(submitted)} claimed that the work was done.`, {
    details: statement ? [statement.claimed_outcome] : [],
  });
  const decided = story.about(id, 'claim.decided').at(-1);
  const findings = content<Findings>(decided?.hashes.findings);
  if (!decided) return void story.notProven.push(`Whether ${id} is true: it was still being checked.`);
  const own =
    findings?.evidence.filter((piece) => !statement?.own_word.some((word) => word.id === piece.id)) ?? [];
  const recorded = own.map((piece) => story.about(piece.id, 'evidence.recorded')[0]);
  const items = recorded.map((record) => content<EvidenceItem>(record?.hashes.evidence));
  if (recorded.includes(undefined))
    throw new ProofFault(id, 'Its verdict rests on a check that was never recorded.');
  if (!statement || !findings?.verdict || !items.every((item) => item !== undefined)) {
    story.notProven.push(`That ${id} deserves its verdict: what it rests on is a gap.`);
    return story.tell(decided, `The server recorded ${id} as ${decided.action.actual}.`, { tone: 'warn' });
  }

  requireWhole(story, decided, findings);
  const { verdict, evidence } = weighClaim(
    findings.mutations,
    [...statement.own_word, ...items],
    statement.policy,
    findings.verdict.decided_at,
    statement.needs_checks_by_others,
  );
  if (verdict.state !== decided.action.actual)
    throw new ProofFault(
      id,
      `It was recorded as ${decided.action.actual}, and its evidence makes it ${verdict.state}.`,
    );
  for (const [index, item] of items.entries()) {
    const record = recorded[index] as LedgerRecord;
    if (item.source !== 'claimant' && record.actor.id === submitted.actor.id)
      throw new ProofFault(id, `The agent itself recorded ${item.id} as independent.`);
    tellOfEvidence(
      story,
      record,
      item,
      evidence.some((piece) => piece.id === item.id && piece.counts),
    );
    if (item.source === 'read_back') followReadBack(story, item);
  }

  const chooser = chooserOf(verdict.state, evidence);
  story.tell(
    decided,
    `${id} is ${verdict.state}${chooser ? ` ${CHOSEN_BY[chooser]}` : ''}. ${verdict.reason}`,
    {
      details: [...verdict.unmet, ...findings.remarks.map(({ message }) => message)],
      tone: TONES[verdict.state],
    },
  );
  story.proven.push(`The verdict on ${id}, worked out again from its evidence, is ${verdict.state}.`);
  story.verdict = verdict.state;
  if (verdict.state !== 'verified')
    story.notProven.push(`That the work was done: its claim is ${verdict.state}.`);
  if (
    records.some(
      ({ kind, seq_no }) => seq_no > decided.seq_no && ['write.started', 'evidence.recorded'].includes(kind),
    )
  )
    story.notProven.push(
      `That the verdict still holds: more has happened since, and ${id} was being checked again.`,
    );
}
