import type { WritePacket, WritePacketEffectRow } from '#generated/api.ts';
import { countOf, listOf } from '../text/words.ts';
import { toolStepOf } from './steps.ts';

type Packet = Pick<WritePacket, 'steps' | 'counts' | 'effect'> & Partial<Pick<WritePacket, 'changes'>>;

/** How many rows of one table have the same thing happen to them. */
export type Tally = Pick<WritePacketEffectRow, 'table' | 'action' | 'cause'> & { rows: number };

const PREPOSITIONS = { insert: 'into', update: 'in', delete: 'from' } as const;
/** A button has room for two phrases, and a sentence for a few more. */
const MOST_NAMED = { button: 2, sentence: 4 };

const total = (tallies: readonly Pick<Tally, 'rows'>[]): number =>
  tallies.reduce((sum, { rows }) => sum + rows, 0);

function talliesOf({ steps, counts, effect }: Packet): Tally[] {
  if (effect)
    return effect.tables.flatMap(({ table, counts }) => counts.map((count) => ({ ...count, table })));
  return steps.flatMap((step, index) =>
    step.kind === 'sql'
      ? [{ table: step.table, action: step.action, cause: 'step', rows: counts[index] ?? 0 }]
      : [],
  );
}

/** Rows that change and cannot be listed. Null is a number that is not known. */
function unseenOf({ effect, changes = [] }: Packet): (number | null)[] {
  return effect ? effect.unseen.map(({ rows }) => rows) : changes.map(({ indirect }) => indirect);
}

function merged(tallies: readonly Tally[]): Tally[] {
  const sums = new Map<string, Tally>();
  for (const tally of tallies) {
    const id = `${tally.action} ${tally.table}`;
    sums.set(id, { ...tally, rows: tally.rows + (sums.get(id)?.rows ?? 0) });
  }
  return [...sums.values()];
}

/** "update 3 rows in policies", or with `ending` "s", "updates 3 rows in policies". */
export function phraseOf({ action, rows, table }: Omit<Tally, 'cause'>, ending = ''): string {
  return `${action}${ending} ${countOf(rows, 'row')} ${PREPOSITIONS[action]} ${table}`;
}

function phrasesOf(tallies: readonly Tally[], most: number, ending: string): string[] {
  const sums = merged(tallies);
  const [first] = sums;
  if (!first || sums.length <= most)
    return sums.map((tally, at) =>
      tally.action === sums[at - 1]?.action
        ? `${tally.rows.toLocaleString('en-GB')} ${PREPOSITIONS[tally.action]} ${tally.table}`
        : phraseOf(tally, ending),
    );
  const tables = new Set(sums.map(({ table }) => table));
  const table = tables.size > 1 ? countOf(tables.size, 'table') : first.table;
  if (sums.every(({ action }) => action === first.action))
    return [phraseOf({ ...first, table, rows: total(sums) }, ending)];
  const deleted = total(sums.filter(({ action }) => action === 'delete'));
  const deletions = deleted > 0 ? ` (${deleted.toLocaleString('en-GB')} deleted)` : '';
  return [`change${ending} ${countOf(total(sums), 'row')} in ${table}${deletions}`];
}

function partsOf(given: Packet | readonly Packet[]): {
  own: Tally[];
  following: Tally[];
  unseen?: string;
  requests: string[];
} {
  const packets = [given].flat();
  const tallies = packets.flatMap(talliesOf);
  const gaps = packets.flatMap(unseenOf);
  const hidden = total(gaps.map((rows) => ({ rows: rows ?? 0 })));
  const requests = packets.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'http' ? `${step.method} ${step.path}` : [])),
  );
  return {
    own: tallies.filter(({ cause }) => cause === 'step'),
    following: ['cascade', 'trigger'].flatMap((wanted) => tallies.filter(({ cause }) => cause === wanted)),
    unseen: gaps.includes(null) ? 'other rows' : hidden > 0 ? countOf(hidden, 'more row') : undefined,
    requests: requests.length > MOST_NAMED.button ? [countOf(requests.length, 'request')] : requests,
  };
}

/** What one write or a batch of them does, to follow "Approve and": "update 3 rows in policies". */
export function consequenceOf(packets: Packet | readonly Packet[]): string {
  const call = [packets].flat().map(toolStepOf).find(Boolean);
  if (call) return `call ${call.tool}`;
  const { own, following, unseen, requests } = partsOf(packets);
  const phrases = [
    ...requests.map((request) => `send ${request}`),
    ...phrasesOf([...own, ...following], MOST_NAMED.button, ''),
    ...(unseen ? [`change ${unseen} unseen`] : []),
  ];
  if (phrases.length > 0) return listOf(phrases, 'and');
  return [packets].flat().every(({ effect }) => effect) ? 'change no rows' : 'run its SQL';
}

/** The same rows in full: "Deletes 1 row from customers, and with it deletes 14 rows from orders." */
export function sentenceOf(packets: Packet | readonly Packet[]): string {
  const { own, following, unseen, requests } = partsOf(packets);
  const first = [
    ...requests.map((request) => `sends ${request}`),
    ...phrasesOf(own, MOST_NAMED.sentence, 's'),
  ];
  const then = [
    ...phrasesOf(following, MOST_NAMED.sentence, 's'),
    ...(unseen ? [`changes ${unseen} that cannot be shown`] : []),
  ];
  const clauses = [first, then].filter(({ length }) => length > 0).map((phrases) => listOf(phrases, 'and'));
  const text =
    clauses.join(`, and with ${total(own) === 1 ? 'it' : 'them'} `) ||
    consequenceOf(packets).replace(' ', 's ');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
