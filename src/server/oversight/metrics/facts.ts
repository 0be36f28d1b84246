import { FIRST_ANSWERS, GATE_DECISIONS, VERDICTS } from '#core/ledger/measures.ts';
import type { LedgerRecord, LedgerRecordKind, Measure } from '#generated/api.ts';
import type { Fact } from './tables.ts';

/** What a record is measured against, and what it leaves for those that follow. */
export interface Tally {
  marked: Map<string, LedgerRecord>;
  counted: Fact[];
  uncounted: Fact[];
}

type Marks = Record<'opening' | 'plan' | 'closing' | 'answer' | 'subject', string>;

interface Rule {
  needs: (keyof Marks)[];
  apply: (record: LedgerRecord, tally: Tally, marks: Marks) => void;
}

function marksOf({ lineage: { case_id }, target }: LedgerRecord): Marks {
  return {
    opening: `opening ${case_id}`,
    plan: `plan ${case_id}`,
    closing: `closing ${case_id}`,
    answer: `answer ${case_id}`,
    subject: `${target.type} ${target.id}`,
  };
}

function fact({ seq_no, at, lineage }: LedgerRecord, measure: Measure, more: Partial<Fact> = {}): Fact {
  const when = { seq_no, measure, module: lineage.module ?? '', at_ms: Date.parse(at) };
  return { ...when, agent_id: null, seconds: null, predicted_minutes: null, ...more };
}

/** Never negative, although the clocks of two servers may disagree. */
function secondsSince(start: LedgerRecord | undefined, { at }: LedgerRecord): number | null {
  return start ? Math.max(0, Math.round((Date.parse(at) - Date.parse(start.at)) / 1000)) : null;
}

/** The fact for a record's outcome, if that is one of the measures. */
function byOutcome(record: LedgerRecord, measures: readonly Measure[], more?: Partial<Fact>): Fact[] {
  return measures
    .filter((measure) => measure.replace(/^[a-z]+_/, '') === record.action.actual)
    .map((measure) => fact(record, measure, more));
}

const verdictOf = (record: LedgerRecord): Fact[] =>
  byOutcome(record, VERDICTS, { agent_id: record.lineage.agent_id ?? null });

const countAs = (measure: Measure): Rule => ({
  needs: [],
  apply: (record, { counted }) => counted.push(fact(record, measure)),
});

const RULES: Partial<Record<LedgerRecordKind, Rule>> = {
  'case.opened': {
    needs: [],
    apply(record, { marked, counted }, { opening }) {
      marked.set(opening, record);
      counted.push(fact(record, 'case_opened'));
    },
  },
  'message.posted': {
    needs: ['plan'],
    apply(record, { marked }, { plan }) {
      // The first estimate stands, or an agent could revise its way to being right.
      if (record.counts.predicted_minutes && !marked.has(plan)) marked.set(plan, record);
    },
  },
  'case.closed': {
    needs: ['opening', 'plan', 'closing'],
    apply(record, { marked, counted }, { opening, plan, closing }) {
      counted.push(fact(record, 'case_closed', { seconds: secondsSince(marked.get(opening), record) }));
      const planned = marked.get(plan);
      if (!planned || marked.has(closing)) return;
      marked.set(closing, record);
      const { predicted_minutes } = planned.counts;
      counted.push(fact(record, 'estimate', { seconds: secondsSince(planned, record), predicted_minutes }));
    },
  },
  'case.cancelled': countAs('case_cancelled'),
  'gate.opened': { needs: [], apply: (record, { marked }, { subject }) => marked.set(subject, record) },
  'gate.decided': {
    needs: ['subject'],
    apply: (record, { marked, counted }, { subject }) =>
      counted.push(
        ...byOutcome(record, GATE_DECISIONS, { seconds: secondsSince(marked.get(subject), record) }),
      ),
  },
  'gate.expired': {
    needs: [],
    apply: (record, { counted }) =>
      counted.push(fact(record, record.action.requested === 'withdraw' ? 'gate_withdrawn' : 'gate_expired')),
  },
  'write.committed': countAs('write_committed'),
  'write.reverted': countAs('write_reverted'),
  'claim.decided': {
    needs: ['subject'],
    apply(record, { marked, counted, uncounted }, { subject }) {
      const earlier = marked.get(subject);
      if (earlier?.action.actual === record.action.actual) return;
      if (earlier) uncounted.push(...verdictOf(earlier));
      marked.set(subject, record);
      counted.push(...verdictOf(record));
    },
  },
  'acceptance.decided': {
    needs: ['answer'],
    apply(record, { marked, counted }, { answer }) {
      const answers = byOutcome(record, FIRST_ANSWERS);
      if (answers.length === 0 || marked.has(answer)) return;
      marked.set(answer, record);
      counted.push(...answers);
    },
  },
};

export const MEASURED_KINDS = Object.keys(RULES) as LedgerRecordKind[];

export function marksNeededBy(record: LedgerRecord): string[] {
  const marks = marksOf(record);
  return RULES[record.kind]?.needs.map((name) => marks[name]) ?? [];
}

/** Takes records in ledger order. `earlier` must hold whichever of the marks that they need exist. */
export function tallyRecords(records: LedgerRecord[], earlier: ReadonlyMap<string, LedgerRecord>): Tally {
  const tally: Tally = { marked: new Map(earlier), counted: [], uncounted: [] };
  for (const record of records) {
    if (record.lineage.module) RULES[record.kind]?.apply(record, tally, marksOf(record));
  }
  return tally;
}
