import { JOBS } from './jobs.ts';
import { TODAY, valuesFrom } from './values.ts';

const SIZES = [1, 3, 12, 80, 600, 5000];
const NOW = `${TODAY} 10:00:00+00`;

const asText = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name, value === null ? null : String(value)]),
  );

function effectRow(table, cause, before, after, setWhenRun = []) {
  const action = before ? (after ? 'update' : 'delete') : 'insert';
  const key = { id: (before ?? after).id };
  return {
    table,
    action,
    cause,
    key,
    before,
    after,
    ...(setWhenRun.length > 0 && { set_when_run: setWhenRun }),
  };
}

function rowsOf(job, values, index) {
  const clock = (time) => job.clock && { updated_at: time };
  const stored = asText({ id: 1000 + index, ...job.row(values, index), ...clock(values.moment(-300, -1)) });
  const before = job.action === 'insert' ? null : stored;
  const after =
    job.action === 'delete' ? null : asText({ ...stored, ...job.set?.(stored, values), ...clock(NOW) });
  const audit = asText({
    id: 50_000 + index,
    table_name: job.table,
    row_id: stored.id,
    was: JSON.stringify(before),
    at: NOW,
  });
  const [childTable, reference] = job.children ?? [];
  const child = (_, line) =>
    asText({ id: index * 10 + line, [reference]: stored.id, quantity: values.int(1, 4) });
  return [
    effectRow(job.table, 'step', before, after, job.clock && after ? ['updated_at'] : []),
    ...(job.audited ? [effectRow('audit_log', 'trigger', null, audit, ['id', 'at'])] : []),
    ...Array.from({ length: childTable ? values.int(1, 5) : 0 }, child).map((row) =>
      effectRow(childTable, 'cascade', row, null),
    ),
  ];
}

/** The effect that holds these rows. `marks` has more to say of a table, by its name. */
export function effectWith(rows, marks = {}) {
  const tables = new Map();
  for (const { table, action, cause, key, before, after } of rows) {
    const columns = Object.keys(before ?? after);
    if (!tables.has(table))
      tables.set(table, { table, key: Object.keys(key), columns, changed: [], counts: [], ...marks[table] });
    const { changed, counts } = tables.get(table);
    changed.push(
      ...columns.filter((name) => after && before?.[name] !== after[name] && !changed.includes(name)),
    );
    const count = counts.find((each) => each.action === action && each.cause === cause);
    if (count) count.rows++;
    else counts.push({ action, cause, rows: 1 });
  }
  return { tables: [...tables.values()], unseen: [], revert_leaves: [], rows, pages: [] };
}

/** What ten earlier writes of the same job and size would have left. */
function historyOf(job, size, values) {
  const amounts = Array.from(
    { length: Math.min(size, 50) * 10 },
    (_, index) => job.row(values, index)[job.history],
  );
  const largest = [{ table: job.table, column: job.history, value: Math.max(...amounts.map(Math.abs)) }];
  return { earlier: { writes: 10, most_rows: Math.ceil(size * 0.7), largest } };
}

function writeOf(job, size, seed, slip) {
  const values = valuesFrom(seed);
  const rows = Array.from({ length: size }, (_, index) => rowsOf(job, values, index)).flat();
  const context = { at: `${TODAY}T10:00:00Z`, ...(job.history && historyOf(job, size, values)) };
  const tables = [{ ...(job.sensitive && { sensitive: job.sensitive }) }];
  const victim = values.oneOf(rows.filter(({ cause }) => cause === 'step'));
  const planted = slip?.plant(victim, { rows, tables, context });
  const effect = effectWith(rows, { [job.table]: tables[0] });
  return { effect, context, slipped: slip && rows.indexOf(planted?.pointsAt ?? victim) };
}

/** Each job at each size, clean and with a slip. Every third job is held out from work on the findings. */
export function corpus(seed = 1) {
  return JOBS.flatMap((job, jobIndex) => {
    const waiting = [...job.slips];
    return (job.sizes ?? SIZES).map((size, sizeIndex) => {
      // Slips take turns, among those that this many rows allow.
      const [slip] = waiting.splice(
        waiting.findIndex(({ least }) => least <= size),
        1,
      );
      waiting.push(slip);
      const writeSeed = Math.imul(seed * 10_000 + jobIndex * 10 + sizeIndex, 2654435761) >>> 0;
      return {
        title: job.title,
        size,
        slip: slip.name,
        isHeldOut: jobIndex % 3 === 2,
        clean: () => writeOf(job, size, writeSeed),
        spoiled: () => writeOf(job, size, writeSeed, slip),
      };
    });
  });
}
