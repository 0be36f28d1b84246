import type { ConnectorSettings, ConnectorTable, MaskClass } from '#generated/api.ts';

export type Marks = NonNullable<ConnectorSettings['masked_columns']>;

/** A class of masked column, or `copy` for text that only may hold such a value, which no statement can use. */
export type ValueClass = MaskClass | 'copy';

/** Which columns of a database are masked: those that an admin marked, and those that surely hold the same values. */
export class MaskedColumns {
  /** The marks that name no column. */
  readonly missing: string[];
  readonly #tables: Map<string, ConnectorTable>;
  readonly #classes = new Map<string, Map<string, MaskClass>>();

  constructor(tables: readonly ConnectorTable[], marks: Marks) {
    this.#tables = new Map(tables.map((table) => [table.name, table]));
    const waiting = tables.flatMap((table) =>
      table.columns.flatMap(({ name }): [ConnectorTable, string, MaskClass][] => {
        const dataClass = marks[`${table.name}.${name}`];
        return dataClass ? [[table, name, dataClass]] : [];
      }),
    );
    const found = waiting.map(([table, column]) => `${table.name}.${column}`);
    this.missing = Object.keys(marks).filter((mark) => !found.includes(mark));
    for (const [table, column, dataClass] of waiting) {
      const classes = this.#classes.get(table.name) ?? new Map<string, MaskClass>();
      const known = classes.get(column);
      if (known === dataClass || known === 'secret') continue;
      // What may hold values of two classes is shown to no agent.
      const next = known ? 'secret' : dataClass;
      this.#classes.set(table.name, classes.set(column, next));
      for (const [other, name] of this.#copiesOf(table, column)) waiting.push([other, name, next]);
    }
  }

  maskedIn(table: string): string[] {
    return [...(this.#classes.get(table)?.keys() ?? [])];
  }

  /** Generated columns, both ends of a foreign key, and the same column in a parent or a child. */
  *#copiesOf(table: ConnectorTable, column: string): Generator<[ConnectorTable, string]> {
    for (const { name, generated } of table.columns) if (generated) yield [table, name];
    for (const other of this.#tables.values()) {
      const isKin = other.parent === table.name || table.parent === other.name;
      if (isKin && other.columns.some(({ name }) => name === column)) yield [other, column];
      for (const { columns, references, table: target } of other.foreign_keys) {
        const from = columns[references.indexOf(column)];
        const to = references[columns.indexOf(column)];
        const referenced = this.#tables.get(target);
        if (target === table.name && from) yield [other, from];
        if (other === table && referenced && to) yield [referenced, to];
      }
    }
  }

  /** The class of a column in an effect. Triggers copy values into tables out of reach, where nobody marks them. */
  classOf(tableName: string, column: string): ValueClass | undefined {
    if (this.#classes.size === 0) return undefined;
    const table = this.#tables.get(tableName);
    const marked = this.#classes.get(tableName)?.get(column);
    if (table?.in_reach) return marked;
    return !marked && table?.columns.some(({ name, numbered }) => name === column && numbered)
      ? undefined
      : 'copy';
  }

  /** Each name of a column in these tables, in lower case, with the class of every column that has it. */
  byName(tableNames: readonly string[]): Map<string, (MaskClass | undefined)[]> {
    const classes = new Map<string, (MaskClass | undefined)[]>();
    for (const table of new Set(tableNames)) {
      for (const { name } of this.#tables.get(table)?.columns ?? []) {
        const folded = name.toLowerCase();
        classes.set(folded, [...(classes.get(folded) ?? []), this.#classes.get(table)?.get(name)]);
      }
    }
    return classes;
  }

  /** The schema, with the class of each masked column. */
  described(): ConnectorTable[] {
    return [...this.#tables.values()].map((table) => ({
      ...table,
      columns: table.columns.map((column) => {
        const masked = this.#classes.get(table.name)?.get(column.name);
        return { ...column, ...(masked && { masked }) };
      }),
    }));
  }
}
