import type { LedgerRecord, VerdictState } from '#generated/api.ts';
import { groupBy } from '../writes/rows.ts';
import type { OpenedBundle } from './open-bundle.ts';

/** One thing that happened, as the record at `seq_no` shows it. */
export interface StoryLine {
  seq_no: number;
  at: string;
  text: string;
  /** Someone's own words, or rows. They are proven to have been said, not to be true. */
  details?: string[];
  tone?: 'ok' | 'warn' | 'bad';
}

/** What the parts of the verifier find out together. */
export class Story {
  readonly lines: StoryLine[] = [];
  readonly proven: string[] = [];
  readonly notProven: string[] = [];
  verdict: VerdictState | null = null;

  constructor(readonly bundle: OpenedBundle) {}

  tell({ seq_no, at }: LedgerRecord, text: string, more: Pick<StoryLine, 'details' | 'tone'> = {}): void {
    this.lines.push({ seq_no, at, text, ...more });
  }

  who({ actor }: LedgerRecord): string {
    return this.bundle.nameOf(actor.id);
  }

  /** The records of one kind about one thing, oldest first. */
  about(id: string | undefined, kind: LedgerRecord['kind']): LedgerRecord[] {
    this.#byTarget ??= groupBy(this.bundle.records, (record) => `${record.kind} ${record.target.id}`);
    return this.#byTarget.get(`${kind} ${id}`) ?? [];
  }

  #byTarget: Map<string, LedgerRecord[]> | undefined;
}
