// What `countersign proof verify` and the console's page both run.
import type { AcceptanceSummary, LedgerRecord, ProofBundle, VerdictState } from '#generated/api.ts';
import { CASE_LINK } from '../ledger/chain.ts';
import { isErasureOfCase } from '../ledger/erasure.ts';
import { handlesIn } from '../text/handles.ts';
import { countOf } from '../text/words.ts';
import { maskedIn } from '../writes/masked.ts';
import { groupBy } from '../writes/rows.ts';
import { followGate } from './approvals.ts';
import { GAP_WORDS } from './bundle.ts';
import { followClaim } from './claims.ts';
import type { VerifierKey } from './note.ts';
import { openBundle, ProofFault } from './open-bundle.ts';
import { Story, type StoryLine } from './story.ts';
import { followWrite } from './writes.ts';

export interface ProofReport {
  ok: boolean;
  subject: string;
  /** The rest is empty when the proof does not hold, since nothing in it can then be relied on. */
  fault: { part: string; reason: string } | null;
  title: string;
  verdict: VerdictState | null;
  story: StoryLine[];
  proven: string[];
  not_proven: string[];
  gaps: string[];
}

const CASE_VERBS: Partial<Record<LedgerRecord['kind'], string>> = {
  'case.opened': 'opened',
  'case.closed': 'closed',
  'case.cancelled': 'cancelled',
  'case.reopened': 'reopened',
};
const GAPS_NAMED = 5;

function followAcceptance(story: Story, decided: LedgerRecord): void {
  const summary = story.bundle.content<AcceptanceSummary>(decided.hashes.artefact);
  const { checked = [], failed = [], not_checked = [] } = summary?.checks ?? {};
  const details = summary && [
    `Asked for: ${summary.asked}`,
    `Done: ${summary.done}`,
    ...[...failed, ...checked].map((line) => `Checked: ${line}`),
    ...not_checked.map((line) => `Not checked: ${line}`),
  ];
  const { actual } = decided.action;
  story.tell(decided, `${story.who(decided)}, the customer, ${actual} the work.`, {
    details,
    tone: actual === 'accepted' ? 'ok' : 'warn',
  });
  if (summary) story.proven.push(`${story.who(decided)} ${actual} this very summary, word for word.`);
}

function followOwnTool(story: Story, record: LedgerRecord): void {
  const { target, action, lineage, seq_no } = record;
  const who = story.who(record);
  const { tool, gate_id } = lineage;
  if (action.requested === 'report')
    return story.tell(record, `${who} said that ${tool} had ${action.actual}.`);
  const approval = story.about(gate_id, 'gate.decided').at(-1);
  if (gate_id && (approval?.action.actual !== 'approved' || approval.seq_no > seq_no))
    throw new ProofFault(target.id, `It was cleared before ${gate_id} was approved.`);
  story.tell(
    record,
    `${who} was cleared to run ${tool} itself, ${gate_id ? `as approved at ${gate_id}` : 'as policy allows'}.`,
  );
  story.notProven.push(
    `That ${who} ran what it was cleared to run, and nothing else. Countersign approved those calls, and did not make them.`,
  );
}

async function followCase(story: Story, caseId: string): Promise<void> {
  const own = story.bundle.records.filter(({ lineage }) => lineage.case_id === caseId);
  for (const record of own) {
    const verb = CASE_VERBS[record.kind];
    if (verb) story.tell(record, `${story.who(record)} ${verb} ${caseId}.`);
    if (record.kind === 'effect.executed' && record.target.type === 'tool_call') followOwnTool(story, record);
    if (isErasureOfCase(record)) {
      const [asker, approver] = [record.lineage.requested_by, record.lineage.approved_by].map((id = '') =>
        story.bundle.nameOf(id),
      );
      story.tell(
        record,
        `The contents of ${caseId} were erased under ${record.target.id}, which ${asker} asked for and ${approver} approved.`,
        { tone: 'warn' },
      );
    }
    if (record.kind === 'gate.opened') await followGate(story, record);
  }
  for (const id of new Set(own.flatMap(({ target }) => (target.type === 'write' ? target.id : []))))
    followWrite(story, id);
  const newest = own.findLast(({ kind }) => kind === 'claim.submitted');
  if (newest) followClaim(story, newest);
  else story.notProven.push('That the work was done: nobody has claimed so.');

  const unlinked = own.filter(({ hashes }) => !hashes[CASE_LINK]).length;
  if (unlinked < own.length)
    story.proven.push(
      `No record of ${caseId} is missing between ${unlinked > 0 ? 'its linked records' : 'its first and its last one here'}.`,
    );
  if (unlinked > 0)
    story.notProven.push(
      `That no record is missing among the first ${unlinked}. They are of the first format, which does not link a case’s records, so that is the server’s signed word.`,
    );
  story.notProven.push(
    `That ${caseId} has no later record: the server has signed that it had none, and only the whole ledger shows it.`,
    'That the target systems told the server the truth, or that nothing was changed around Countersign.',
  );
}

function gapsOf({ gaps, contents }: ProofBundle): string[] {
  const named = [...groupBy(gaps, ({ why }) => why)].map(([why, alike]) => {
    const more = alike.length > GAPS_NAMED ? `, and ${alike.length - GAPS_NAMED} more` : '';
    const words = GAP_WORDS[why];
    const listed = alike.slice(0, GAPS_NAMED).map(({ what }) => what.charAt(0).toLowerCase() + what.slice(1));
    return `${words.charAt(0).toUpperCase()}${words.slice(1)}: ${listed.join(', ')}${more}.`;
  });
  const masked = new Set(contents.flatMap(({ text }) => [...maskedIn(text), ...handlesIn(text)])).size;
  return [
    ...named,
    ...(masked > 0 ? [`Masked, with a handle in its place: ${countOf(masked, 'value')}.`] : []),
  ];
}

export async function verifyProof(bundle: ProofBundle, key: VerifierKey): Promise<ProofReport> {
  const { form, subject } = bundle;
  try {
    const story = new Story(openBundle(bundle, key));
    const { records, head, nameOf } = story.bundle;
    story.proven.push(
      `${records.length === 1 ? 'Its record is' : `Its ${records.length} records are`} in the ledger of ${countOf(head.size, 'record')} that this key has signed, and each content matches its hash.`,
    );
    if (form === 'case') await followCase(story, subject);
    else
      story.notProven.push(
        'That the summary is true. The case’s own proof, which staff can download, shows the work and its checks.',
      );
    for (const record of records) if (record.kind === 'acceptance.decided') followAcceptance(story, record);
    story.notProven.push('The names, the title and the times, which are the server’s word.');
    return {
      ok: true,
      subject,
      fault: null,
      title: nameOf(subject),
      verdict: story.verdict,
      story: story.lines.sort((a, b) => a.seq_no - b.seq_no),
      proven: story.proven,
      not_proven: [...new Set(story.notProven)],
      gaps: gapsOf(bundle),
    };
  } catch (error) {
    // Whoever can write to the store can record a content that has none of its fields.
    const fault =
      error instanceof TypeError
        ? new ProofFault('/contents', 'One of them is not what its record says that it is.')
        : error;
    if (!(fault instanceof ProofFault)) throw error;
    const { part, message: reason } = fault;
    return {
      ok: false,
      subject,
      fault: { part, reason },
      title: '',
      verdict: null,
      story: [],
      proven: [],
      not_proven: [],
      gaps: [],
    };
  }
}

export function headlineOf({ ok, subject, verdict }: ProofReport): string {
  if (!ok) return 'The proof does not hold';
  return `The proof of ${subject} holds${verdict ? `, and shows that its claim is ${verdict}` : ''}`;
}
