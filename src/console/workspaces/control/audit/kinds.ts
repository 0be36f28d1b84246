import { labelOf } from '#core/text/words.ts';
import type { LedgerRecordKind } from '#generated/api.ts';
import type { Option } from '#console/ui/fields.tsx';
import { itemsOf } from '#console/ui/typed-list.ts';

type Subject = LedgerRecordKind extends `${infer Name}.${string}` ? Name : never;
type Verb<Of extends Subject, Kind = LedgerRecordKind> = Kind extends `${Of}.${infer Name}` ? Name : never;

const VERBS: { [Of in Subject]: Verb<Of>[] } = {
  acceptance: ['decided'],
  access: ['changed'],
  batch: ['held', 'decided'],
  case: ['opened', 'assigned', 'stage_entered', 'paused', 'resumed', 'closed', 'cancelled', 'reopened'],
  claim: ['submitted', 'decided'],
  control: ['changed'],
  effect: ['executed'],
  evidence: ['recorded'],
  gate: ['opened', 'decided', 'superseded', 'expired'],
  handle: ['revealed'],
  handover: ['requested', 'answered', 'completed'],
  kill_switch: ['changed'],
  knowledge: ['proposed', 'decided'],
  message: ['posted'],
  paper: ['stored', 'token_issued', 'opened'],
  question: ['asked', 'answered'],
  read: ['executed'],
  shape: ['approved', 'extended', 'revoked'],
  studio: ['drafted', 'tried', 'evaluated', 'approved', 'published', 'rolled_back'],
  write: ['proposed', 'refused', 'started', 'committed', 'rolled_back', 'reconciled', 'reverted'],
};

const KINDS = Object.entries(VERBS).flatMap(([subject, verbs]) =>
  verbs.map((verb) => `${subject}.${verb}` as LedgerRecordKind),
);

export function kindLabel(kind: string): string {
  return labelOf(kind.replace('.', ' '));
}

/** The address holds kinds and subjects, such as `gate` for all of its kinds, with commas between. */
export function kindsIn(text: string): LedgerRecordKind[] {
  const wanted = itemsOf(text.toLowerCase());
  return KINDS.filter((kind) => wanted.some((name) => kind === name || kind.startsWith(`${name}.`)));
}

export const KIND_OPTIONS: Option[] = Object.entries(VERBS).flatMap(([subject, verbs]) => [
  ...(verbs.length > 1 ? [{ value: subject, label: `${labelOf(subject)}: all kinds` }] : []),
  ...kindsIn(subject).map((kind) => ({ value: kind, label: kindLabel(kind) })),
]);
