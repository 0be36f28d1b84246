import type * as Tree from 'libpg-query';
import { messageOf, Refused } from '#connectors/result.ts';
import { isObject } from '#core/json/json.ts';
import { quoteName } from '#core/writes/sql.ts';
import type { Catalog, Table } from '../catalog.ts';
import { nothingParsed, type Parsed } from '../driver.ts';
import { givenValues, otherUse } from '../mentions.ts';
import { functionNotAllowed, notAllowed, outOfReach, PLAIN_STATEMENTS } from '../refusals.ts';
import { CHANCES, CLOCKS, FUNCTIONS, NODES } from './allow-list.ts';
import type { PostgresTable } from './catalog.ts';
import type { Connection } from './connection.ts';
import { literalIn, mentionsIn, namesIn } from './mentions.ts';
import { returnedColumns } from './rows.ts';

type WriteNode = Tree.InsertStmt & Tree.UpdateStmt;
type Scope = ReadonlySet<string>;

const ACTIONS = new Map([
  ['InsertStmt', 'insert'],
  ['UpdateStmt', 'update'],
  ['DeleteStmt', 'delete'],
] as const);
const ADVICE: Record<string, [string, string]> = {
  LockingClause: [
    'FOR UPDATE or FOR SHARE',
    'Leave it out: rows that change before the write runs roll it back.',
  ],
  MergeStmt: ['MERGE', 'Use INSERT … ON CONFLICT, or separate statements.'],
};
const CLOCK_WORDS = /^\s*(now|today|tomorrow|yesterday)\b/i;

/**
 * A call by an allowed name may still reach a function of the database's own: an overload, an operator, a cast,
 * or `row.name`, which calls name(row) when there is no such column.
 */
const HIDDEN_CALLS = `SELECT p.proname FROM pg_proc p, LATERAL (SELECT p.pronamespace <> 'pg_catalog'::regnamespace
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e') AS own) o
  WHERE p.oid IN (
      SELECT oid FROM pg_proc WHERE proname = ANY ($1::name[] || $2::name[]) AND pg_function_is_visible(oid)
      UNION ALL SELECT oprcode FROM pg_operator WHERE oprname = ANY ($3::name[])
      UNION ALL SELECT castfunc FROM pg_cast WHERE casttarget IN (SELECT oid FROM pg_type WHERE typname = ANY ($4::name[])))
    AND p.proname <> ALL ($5::name[])
    AND CASE WHEN p.proname = ANY ($2) THEN p.pronargs - p.pronargdefaults <= 1 AND p.pronargs > 0 AND (own OR p.provolatile <> 'i')
      WHEN p.proname = ANY ($1) THEN own ELSE own AND p.provolatile = 'v' END
  LIMIT 1`;

function usesClock(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return false;
  const { SQLValueFunction, funcname, A_Const } = node as {
    SQLValueFunction?: object;
    A_Const?: Tree.A_Const;
  } & Tree.FuncCall;
  const isClock =
    SQLValueFunction ??
    (CLOCKS.has(namesIn(funcname).at(-1) ?? '') || CLOCK_WORDS.test(A_Const?.sval?.sval ?? ''));
  return Boolean(isClock) || Object.values(node).some(usesClock);
}

/** Walks a parse tree, refuses what is not on the allow-list, and notes what the statement uses. */
class Reading {
  readonly parsed = nothingParsed();
  /** It reads whole rows by some other way than a star. */
  readsRows = false;
  readonly calls = new Set<string>();
  readonly operators = new Set(['=']);
  readonly casts = new Set<string>();
  /** Each `qualifier.name`. */
  readonly fields: string[][] = [];
  /** What each name in a FROM clause stands for: a table, or something else. */
  readonly aliases: { alias: string; table?: Table }[] = [];

  constructor(
    private readonly catalog: Catalog<PostgresTable>,
    private readonly added: readonly string[],
  ) {}

  /** `scope` holds the names of the WITH queries that are visible here. */
  walk(node: unknown, scope: Scope): void {
    if (Array.isArray(node)) return node.forEach((each) => this.walk(each, scope));
    if (!isObject(node)) return;
    const { withClause, ...fields } = node;
    const inner = withClause ? this.#enterWith(withClause, scope) : scope;
    for (const [name, value] of Object.entries(fields)) {
      this.#note(name, value, inner);
      this.walk(value, inner);
    }
  }

  #enterWith({ ctes = [], recursive }: Tree.WithClause, outer: Scope): Scope {
    const names = ctes.map((cte) => ('CommonTableExpr' in cte ? (cte.CommonTableExpr.ctename ?? '') : ''));
    ctes.forEach((cte, index) =>
      this.walk(cte, new Set([...outer, ...(recursive ? names : names.slice(0, index))])),
    );
    return new Set([...outer, ...names]);
  }

  /** A node's kind starts with a capital, and a field's name does not. */
  #note(name: string, value: unknown, scope: Scope): void {
    if (/^[A-Z]/.test(name) && !NODES.has(name)) {
      const [what, instead] = ADVICE[name] ?? [`The construct ${name}`, PLAIN_STATEMENTS];
      throw notAllowed(what, instead);
    }
    switch (name) {
      case 'InsertStmt':
      case 'UpdateStmt':
      case 'DeleteStmt':
        return this.#write(value as WriteNode, ACTIONS.get(name) ?? 'update');
      case 'intoClause':
        throw notAllowed('SELECT INTO', 'It would create a table. Use INSERT … SELECT on one that exists.');
      case 'RangeVar':
        return this.#from(value as Tree.RangeVar, scope);
      case 'RangeSubselect':
      case 'RangeFunction':
      case 'JoinExpr':
        return this.#otherSource(value as Tree.JoinExpr);
      case 'FuncCall':
        return this.#call(namesIn((value as Tree.FuncCall).funcname));
      case 'ColumnRef':
        return this.#column(namesIn((value as Tree.ColumnRef).fields));
      case 'indirection':
        return namesIn(value as Tree.Node[]).forEach((field) => this.#column(['', field]));
      case 'A_Expr':
      case 'SubLink':
      case 'SortBy': {
        const { name: operator, operName, useOp } = value as Tree.A_Expr & Tree.SubLink & Tree.SortBy;
        return void this.operators.add(namesIn(operator ?? operName ?? useOp).at(-1) ?? '=');
      }
      case 'typeName':
        return this.#cast(namesIn((value as Tree.TypeName).names).at(-1) ?? '');
      case 'SetToDefault':
        this.parsed.mayVary = true;
    }
  }

  #table({ catalogname, schemaname, relname = '', alias }: Tree.RangeVar): PostgresTable {
    const table = this.catalog.tables.find(
      ({ schema, ownName, name }) =>
        ownName === relname && (schemaname ? schema === schemaname : name === ownName),
    );
    if (!table || catalogname) throw outOfReach([catalogname, schemaname, relname].filter(Boolean).join('.'));
    this.parsed.tables.push(table);
    // With new names for its columns, a table no longer says which names are columns.
    this.readsRows ||= alias?.colnames !== undefined;
    this.aliases.push({ alias: alias?.aliasname ?? relname, table: alias?.colnames ? undefined : table });
    return table;
  }

  #from(range: Tree.RangeVar, scope: Scope): void {
    const { schemaname, relname = '', alias } = range;
    if (!schemaname && scope.has(relname)) this.aliases.push({ alias: alias?.aliasname ?? relname });
    else this.#table(range);
  }

  #otherSource({ alias, join_using_alias, jointype, isNatural, usingClause }: Tree.JoinExpr): void {
    for (const each of [alias, join_using_alias])
      if (each) this.aliases.push({ alias: each.aliasname ?? '' });
    // A named join stands for the whole rows of its tables.
    this.readsRows ||= isNatural === true || (jointype !== undefined && alias !== undefined);
    this.parsed.columns.push(...namesIn(usingClause));
  }

  #write(
    { relation = {}, cols, selectStmt, targetList, onConflictClause }: WriteNode,
    action: Parsed['writes'][number]['action'],
  ): void {
    const table = this.#table(relation);
    const assign = (column: string, values: unknown[]): void => {
      this.parsed.columns.push(column);
      this.parsed.mentions.push(givenValues(column, values.map(literalIn)));
      if (values.some((value) => !isObject(value) || !('SetToDefault' in value)))
        this.parsed.assigned.push({ table, column, fromClock: usesClock(values) });
    };
    const targets = (nodes: Tree.Node[] = []): Tree.ResTarget[] =>
      nodes.flatMap((node) => ('ResTarget' in node ? node.ResTarget : []));

    this.parsed.writes.push({ table, action });
    if (onConflictClause?.targetList) this.parsed.writes.push({ table, action: 'update' });
    for (const { name = '', val } of targets(targetList ?? onConflictClause?.targetList)) assign(name, [val]);
    if (!selectStmt || !('SelectStmt' in selectStmt)) return;
    const { valuesLists, targetList: selected } = selectStmt.SelectStmt;
    const rows = valuesLists?.map((row) => ('List' in row ? (row.List.items ?? []) : [])) ?? [selected ?? []];
    const columns = cols ? targets(cols) : table.columns.slice(0, valuesLists && rows[0]?.length);
    columns.forEach(({ name = '' }, index) =>
      assign(
        name,
        rows.map((row) => row[index]),
      ),
    );
  }

  #call(path: string[]): void {
    const name = path.at(-1) ?? '';
    const isAdded = this.added.includes(path.join('.'));
    const isBuiltIn = FUNCTIONS.has(name) && (path.length === 1 || path.join('.') === `pg_catalog.${name}`);
    if (!isAdded && !isBuiltIn) throw functionNotAllowed(path.join('.'));
    if (path.length === 1) this.calls.add(name);
    // An unnamed function in FROM lends its own name to what it returns.
    this.aliases.push({ alias: name });
    this.parsed.mayVary ||= isAdded || CHANCES.has(name);
  }

  #column(path: string[]): void {
    const name = path.at(-1) ?? '';
    if (name === '*') this.parsed.readsAll = true;
    else this.parsed.columns.push(name);
    if (path.length > 1) this.fields.push(path.slice(-2));
  }

  #cast(type: string): void {
    if (/^_?(reg(class|collation|namespace|oper|operator|proc|procedure|role|type)|aclitem)$/.test(type))
      throw notAllowed(`The type ${type}`, "It reads the catalogue. Ask for the connector's schema instead.");
    this.casts.add(type);
  }

  /** The names after a dot that are not surely columns. */
  doubtfulFields(): string[] {
    const isColumn = ([qualifier, name]: string[]): boolean => {
      const meant = this.aliases.filter(({ alias }) => alias === qualifier);
      return (
        meant.length > 0 && meant.every(({ table }) => table?.columns.some((column) => column.name === name))
      );
    };
    return this.fields.filter((field) => !isColumn(field)).map(([, name = '']) => name);
  }
}

function returningClause(
  { relation, returningClause: own }: WriteNode,
  table: Table,
  columns: readonly string[],
): string {
  const qualifier = quoteName(relation?.alias?.aliasname ?? relation?.relname ?? '');
  return `\n${own ? ',' : 'RETURNING'} ${returnedColumns(table, qualifier, columns)}`;
}

export async function parsePostgres(
  text: string,
  added: readonly string[],
  catalog: Catalog<PostgresTable>,
  connection: Connection,
): Promise<Parsed> {
  const { parse } = await import('libpg-query');
  const { stmts = [] } = await parse(text).catch((error: unknown) => {
    throw new Refused('rejected', `PostgreSQL cannot read it: ${messageOf(error)}.`);
  });
  const [kind = '', node] = Object.entries(stmts[0]?.stmt ?? {})[0] ?? [];
  if (stmts.length !== 1) throw notAllowed('A semicolon inside a nested comment', 'Leave the comment out.');

  const reading = new Reading(catalog, added);
  reading.walk(stmts[0]?.stmt, new Set());
  const { parsed, calls, operators, casts, aliases } = reading;
  const hidden = await connection.query(HIDDEN_CALLS, [
    [...calls],
    reading.doubtfulFields(),
    [...operators],
    [...casts],
    added,
  ]);
  if (hidden.rows[0]) throw functionNotAllowed(`${hidden.rows[0][0]}, which this statement would call,`);

  const table = parsed.writes[0]?.table;
  // A table's name, used as a value, stands for its whole row.
  const readsRows =
    reading.readsRows ||
    aliases.some(({ alias, table }) => table && parsed.columns.includes(alias)) ||
    reading.doubtfulFields().some((name) => FUNCTIONS.has(name));
  return {
    ...parsed,
    readsAll: parsed.readsAll || readsRows,
    mentions: readsRows || !stmts[0]?.stmt ? [otherUse('*')] : mentionsIn(stmts[0].stmt, parsed.mentions),
    mayVary: parsed.mayVary || usesClock(node),
    returning:
      kind === 'SelectStmt' || !table
        ? undefined
        : (columns) => text + returningClause(node as WriteNode, table, columns),
  };
}
