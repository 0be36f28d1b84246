import { hashJson } from '#core/json/hash.ts';
import { GAP_WORDS } from '#core/proof/bundle.ts';
import type { DecisionCard, LedgerRecord, LedgerReport } from '#generated/api.ts';
import { decisionsOf } from '#server/approval/index.ts';
import { findClaim } from '#server/outcome/index.ts';
import { recordIn } from '#server/platform/ledger.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCardContent, hashOfStoredPaper } from '#server/work/index.ts';
import { contentsOfRecord, isErased } from './contents.ts';

type Report = NonNullable<LedgerReport['contents']>;

const MOST_FAULTS = 20;
/** The records of one write or gate name the same contents, and mostly stand close together. */
const MOST_REMEMBERED = 10_000;

/** What the pages show of a record is kept in columns that no hash covers, so each is compared with the record. */
async function findWrongColumn(db: Database, record: LedgerRecord): Promise<string | undefined> {
  const { kind, seq_no, target, actor, action, lineage, hashes } = record;
  if (kind === 'paper.stored')
    return (await hashOfStoredPaper(db, seq_no)) === hashes.paper ? undefined : `The paper ${target.id}`;
  if (kind === 'claim.decided') {
    const claim = await findClaim(db, target.id).catch(() => undefined);
    const isNewest = claim && hashJson(JSON.parse(claim.findings)) === hashes.findings;
    return isNewest && ![action.actual, 'checking'].includes(claim.state)
      ? `The verdict on ${target.id}`
      : undefined;
  }
  if (kind !== 'gate.decided') return undefined;
  const stored = (await decisionsOf(db, target.id)).find((decision) => decision.seq_no === seq_no);
  const card = (await findCardContent(db, lineage.case_id ?? '', seq_no)) as DecisionCard | undefined;
  const agrees =
    stored?.principal_id === actor.id &&
    stored.decision === action.requested &&
    stored.reason === (card?.payload.reason ?? null);
  return agrees ? undefined : `The decision of ${actor.id} on ${target.id}`;
}

/** Takes the lines of a chain that holds, and compares what each names with the store. */
export class ContentCheck {
  readonly #report: Report = { checked: 0, faulty: 0, faults: [] };
  readonly #seen = new Set<string>();

  constructor(private readonly db: Database) {}

  async check(line: string): Promise<void> {
    const record = recordIn(line);
    if (!record) return;
    if (this.#seen.size > MOST_REMEMBERED) this.#seen.clear();
    // Two writes or gates may have equal contents, and each has a copy of its own.
    const known = { has: (hash: string): boolean => this.#seen.has(record.target.id + hash) };
    let isSound = true;
    for await (const found of contentsOfRecord(this.db, record, known)) {
      this.#seen.add(record.target.id + found.hash);
      if ('text' in found) this.#report.checked += 1;
      else if (found.why === 'altered' || found.why === 'unrecorded')
        isSound = this.#fault(record, `${found.what} was ${GAP_WORDS[found.why]}.`);
    }
    const wrong =
      isSound && (await findWrongColumn(this.db, record).catch(() => `What record ${record.seq_no} names`));
    if (wrong && !(await isErased(this.db, record)))
      this.#fault(record, `${wrong} was ${GAP_WORDS.altered}.`);
    else if (!wrong && record.kind === 'paper.stored') this.#report.checked += 1;
  }

  report(): Pick<LedgerReport, 'ok' | 'reason' | 'contents'> {
    const [first] = this.#report.faults;
    return { ok: !first, reason: first?.reason ?? null, contents: this.#report };
  }

  #fault({ seq_no }: LedgerRecord, reason: string): false {
    this.#report.checked += 1;
    if (++this.#report.faulty <= MOST_FAULTS) this.#report.faults.push({ seq_no, reason });
    return false;
  }
}
