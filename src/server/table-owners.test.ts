import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const FILES = readdirSync(import.meta.dirname, { recursive: true })
  .filter((file) => /\.ts$/.test(file) && !/\.test\.ts$|testing\//.test(file))
  .map((file) => ({
    file,
    feature: file.startsWith('platform/') ? 'platform' : file.split('/').slice(0, 2).join('/'),
    text: readFileSync(`${import.meta.dirname}/${file}`, 'utf8'),
  }));

/** A table belongs to the feature that gives it its type. */
const OWNERS = new Map(
  FILES.flatMap(({ feature, text }) =>
    [...text.matchAll(/^( *)(?:export )?interface Tables \{\n([^]*?)^\1\}/gm)].flatMap(([, indent, body]) =>
      [...body.matchAll(new RegExp(`^${indent}  (\\w+):`, 'gm'))].map(([, table]) => [table, feature]),
    ),
  ),
);

const BUILT = /(?:selectFrom|insertInto|updateTable|deleteFrom|Join|preparedInsert|sql\.table)\(\s*'(\w+)/g;
const BY_HELPER = /(?:insertRows|updateRow)\(\s*[\w.]+,\s*'(\w+)/g;
const WRITTEN = /\b(?:from|join|update|into) (\w+)/g;

function tablesIn(text) {
  // A migration may fill a new column from any table, and a released one never changes.
  const code = text.replace(/^export const \w*igrations: Migrations = \{[^]*?^\};/m, '');
  const statements = [...code.matchAll(/\bsql(?:<[^`]*?>)?`([^`]*)`/g)].map(([, each]) => each).join('\n');
  return [...code.matchAll(BUILT), ...code.matchAll(BY_HELPER), ...statements.matchAll(WRITTEN)].map(
    ([, table]) => table,
  );
}

it('finds the tables of a query, whether it is built or written', () => {
  const code = "db.selectFrom('gates as g').leftJoin(\n'cases', 'a', 'b'); sql<number>`select 1 from writes`";
  expect(tablesIn(code).map((table) => OWNERS.get(table))).toEqual([
    'approval/gates',
    'work/cases',
    'change/writes',
  ]);
});

it("lets a feature query only its own tables and the platform's", () => {
  const foreign = FILES.flatMap(({ file, feature, text }) =>
    tablesIn(text)
      .filter((table) => ![feature, 'platform', undefined].includes(OWNERS.get(table)))
      .map((table) => `${file} queries ${table}, which belongs to ${OWNERS.get(table)}`),
  );
  expect(foreign).toEqual([]);
});
