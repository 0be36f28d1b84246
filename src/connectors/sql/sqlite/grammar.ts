import type * as Tree from 'sql-parser-cst';
import { messageOf, Refused } from '#connectors/result.ts';
import { quoteName } from '#core/writes/sql.ts';
import type { Catalog, Table } from '../catalog.ts';
import { nothingParsed, type Parsed } from '../driver.ts';
import { givenValues } from '../mentions.ts';
import { functionNotAllowed, notAllowed, outOfReach, PLAIN_STATEMENTS } from '../refusals.ts';
import { CHANCES, FUNCTIONS, NODES, TABLE_FUNCTIONS, TIMES } from './allow-list.ts';
import { folded, named } from './catalog.ts';
import { literalIn, mentionsIn } from './mentions.ts';
import { childrenOf, clausesOf, isNode, itemsOf, nameOf, type Node } from './tree.ts';

type Scope = ReadonlySet<string>;

function usesClock(node: Node): boolean {
  if (node.type === 'func_call' && TIMES.has(folded(nameOf(node.name)))) {
    const given = itemsOf(node.args?.expr.args);
    const needed = folded(nameOf(node.name)) === 'strftime' ? 2 : 1;
    if (
      given.length < needed ||
      given.some((each) => each.type === 'string_literal' && /^(now|subsec)/i.test(each.value))
    )
      return true;
  }
  return childrenOf(node).some(usesClock);
}

/** A WITH before `a UNION b` is parsed as part of `a`, and is visible in both. */
function withClauseOf(node: Node): Tree.WithClause | undefined {
  if (node.type === 'compound_select_stmt') return withClauseOf(node.left);
  return clausesOf(node).find((clause) => clause.type === 'with_clause');
}

/** Walks a syntax tree, refuses what is not on the allow-list, and notes what the statement uses. */
class Reading {
  readonly parsed = nothingParsed();
  /** Each table that it searches, with the place where its name and alias end. */
  readonly searched: { table: Table; end: number; isHinted: boolean }[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly added: readonly string[] | 'any',
  ) {}

  /** `outer` holds the names of the WITH queries that are visible here. In SQLite each of them sees all the others. */
  walk(node: Node, outer: Scope): void {
    if (!NODES.has(node.type))
      throw notAllowed(`The construct ${node.type.replaceAll('_', ' ')}`, PLAIN_STATEMENTS);
    const own = withClauseOf(node)?.tables.items.map(({ table }) => folded(table.name));
    const scope = own ? new Set([...outer, ...own]) : outer;
    switch (node.type) {
      case 'insert_stmt':
      case 'update_stmt':
      case 'delete_stmt':
        this.#write(node.clauses);
        break;
      case 'from_clause':
        this.#source(node.expr, scope);
        break;
      case 'binary_expr':
        // `x IN name` reads the table of that name.
        if (
          [node.operator]
            .flat()
            .some((word) => isNode(word) && word.type === 'keyword' && word.name === 'IN') &&
          node.right.type !== 'paren_expr'
        ) {
          this.#source(node.right, scope);
          this.parsed.readsAll = true;
        }
        break;
      case 'func_call':
        this.#call(node.name);
        // The star of count(*) reads no column.
        if (itemsOf(node.args?.expr.args)[0]?.type === 'all_columns')
          return childrenOf(node)
            .filter((child) => child !== node.args)
            .forEach((child) => this.walk(child, scope));
        break;
      case 'all_columns':
        this.parsed.readsAll = true;
        break;
      case 'keyword':
        this.parsed.readsAll ||= node.name === 'NATURAL';
        break;
      case 'identifier':
        this.parsed.columns.push(node.name);
        break;
      case 'member_expr':
        if (node.property.type !== 'identifier') this.parsed.readsAll = true;
        break;
      default:
    }
    for (const child of childrenOf(node)) this.walk(child, scope);
  }

  #call(name: Node): void {
    const called = folded(nameOf(name));
    if (!FUNCTIONS.has(called) && this.added !== 'any' && !this.added.includes(called))
      throw functionNotAllowed(called || 'with a schema');
    this.parsed.mayVary ||= CHANCES.has(called) || !FUNCTIONS.has(called);
  }

  #table(node: Node): Table {
    if (node.type === 'alias') return this.#table(node.expr);
    if (node.type === 'indexed_table' || node.type === 'not_indexed_table') return this.#table(node.table);
    const [schema, name] =
      node.type === 'member_expr' ? [nameOf(node.object), nameOf(node.property)] : ['main', nameOf(node)];
    const table = folded(schema) === 'main' ? named(this.catalog.tables, name) : undefined;
    if (!table) throw outOfReach(folded(schema) === 'main' ? name : `${schema}.${name}`);
    this.parsed.tables.push(table);
    return table;
  }

  #search(node: Node, whole = node): Table {
    const table = this.#table(node);
    this.searched.push({ table, end: whole.range?.[1] ?? 0, isHinted: node.type.endsWith('indexed_table') });
    return table;
  }

  /** Whatever stands where a table may. What is not known to be anything else must be a table in reach. */
  #source(node: Node, scope: Scope, whole = node): void {
    switch (node.type) {
      case 'select_stmt':
      case 'compound_select_stmt':
        return;
      case 'join_expr':
        return [node.left, node.right].forEach((side) => this.#source(side, scope));
      case 'alias':
        return this.#source(node.expr, scope, node);
      case 'paren_expr':
        return this.#source(node.expr, scope);
      case 'func_call': {
        const name = nameOf(node.name);
        // A table of the same name would be read in its place.
        if (!TABLE_FUNCTIONS.has(folded(name)) || named(this.catalog.tables, name)) throw outOfReach(name);
        return;
      }
      default:
        if (node.type !== 'identifier' || !scope.has(folded(node.name))) this.#search(node, whole);
    }
  }

  #write(clauses: Node[]): void {
    for (const clause of clauses) {
      if (clause.type === 'insert_clause') this.#insert(clause, clauses);
      if (clause.type === 'update_clause' || clause.type === 'delete_clause') {
        const action = clause.type === 'update_clause' ? 'update' : 'delete';
        for (const target of clause.tables.items)
          this.parsed.writes.push({ table: this.#search(target), action });
      }
      const table = this.parsed.writes[0]?.table;
      const isUpsert = clause.type === 'upsert_clause' && clause.action.type === 'upsert_action_update';
      if (table && isUpsert) this.parsed.writes.push({ table, action: 'update' });
      const set = isUpsert ? (clause.action as Tree.UpsertActionUpdate).set : clause;
      if (!table || set.type !== 'set_clause') continue;
      for (const { column, expr } of set.assignments.items)
        for (const each of itemsOf(column)) this.#assign(table, nameOf(each), [expr]);
    }
  }

  #insert(clause: Tree.InsertClause, clauses: Node[]): void {
    const table = this.#table(clause.table);
    this.parsed.writes.push({ table, action: 'insert' });
    if (clauses.some(({ type }) => type === 'default_values')) return;
    const values = clauses.find((each) => each.type === 'values_clause');
    const selected = clauses.flatMap(clausesOf).find((each) => each.type === 'select_clause');
    const rows = values ? values.values.items.map(itemsOf) : [itemsOf(selected?.columns)];
    const stored = table.columns.filter(({ generated }) => !generated).map(({ name }) => name);
    for (const [index, column] of (clause.columns ? itemsOf(clause.columns).map(nameOf) : stored).entries()) {
      const given = rows.flatMap((row) => row[index] ?? []);
      // NULL asks SQLite to number a row.
      if (given.length === 0 || given.some(({ type }) => type !== 'null_literal'))
        this.#assign(table, column, given);
    }
  }

  #assign(table: Table, name: string, values: Node[]): void {
    const column = named(table.columns, name)?.name ?? name;
    this.parsed.mentions.push(
      givenValues(column || '*', values.length > 0 ? values.map(literalIn) : [undefined]),
    );
    this.parsed.assigned.push({ table, column, fromClock: values.some(usesClock) });
  }
}

/** RETURNING comes before an UPDATE's or a DELETE's own ORDER BY and LIMIT. */
function withReturning(text: string, statement: Node, columns: readonly string[]): string {
  const clauses = clausesOf(statement);
  const last = clauses.findLast(({ type }) => type !== 'order_by_clause' && type !== 'limit_clause');
  const end = last?.range?.[1] ?? text.length;
  const lead = last?.type === 'returning_clause' ? ',' : 'RETURNING';
  return `${text.slice(0, end)} ${lead} ${columns.map(quoteName).join(', ')} ${text.slice(end)}`;
}

async function read(
  text: string,
  added: readonly string[] | 'any',
  catalog: Catalog,
): Promise<[Node, Reading]> {
  const { parse } = await import('sql-parser-cst');
  let statements: Node[];
  try {
    ({ statements } = parse(text, { dialect: 'sqlite', includeRange: true, paramTypes: ['?'] }));
  } catch (error) {
    const place = /:(\d+):(\d+)\n/.exec(messageOf(error));
    const where = place ? `, at line ${place[1]}, column ${place[2]}` : '';
    throw new Refused(
      'rejected',
      `It cannot be read as SQLite's SQL: ${messageOf(error).split('\n')[0]}${where}.`,
    );
  }
  const [first, another] = statements;
  if (!first || another)
    throw notAllowed('A semicolon inside a name in square brackets', 'Use double quotes.');
  // A view is stored as the statement that made it.
  const isView = first.type === 'create_view_stmt' && catalog.tables.some(({ view }) => view === text);
  const statement = (isView && clausesOf(first).find((clause) => clause.type === 'as_clause')?.expr) || first;

  const reading = new Reading(catalog, added);
  reading.walk(statement, new Set());
  return [statement, reading];
}

/** The tables that a statement which has passed the allow-list searches. */
export const searchedBy = async (text: string, catalog: Catalog): Promise<Reading['searched']> =>
  (await read(text, 'any', catalog))[1].searched;

export async function parseSqlite(text: string, added: readonly string[], catalog: Catalog): Promise<Parsed> {
  const [statement, { parsed }] = await read(text, added, catalog);
  const columns = parsed.tables.flatMap((table) =>
    parsed.columns.flatMap((name) => named(table.columns, name)?.name ?? []),
  );
  return {
    ...parsed,
    columns,
    mentions: mentionsIn(statement, parsed.mentions, parsed.tables),
    mayVary: parsed.mayVary || usesClock(statement),
    returning: parsed.writes.length > 0 ? (key) => withReturning(text, statement, key) : undefined,
  };
}
