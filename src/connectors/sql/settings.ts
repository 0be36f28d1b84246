import type { ConnectorLimits } from '#core/writes/connector-limits.ts';
import type { ConnectorCapabilityOperation } from '#generated/api.ts';
import type { Table } from './catalog.ts';
import type { Marks } from './masked-columns.ts';

export interface SqlSettings extends Partial<ConnectorLimits> {
  name: string;
  /** The only tables that it may read or change. Without this, any. */
  tables?: string[];
  /** What a revert may do. Without this, all that the role may. */
  operations?: ConnectorCapabilityOperation[];
  /** More functions that plain SQL may call, beside the built-in ones that have no side effects. */
  functions?: string[];
  /** As `table.column`: what may change between a dry run and its write, if the write neither reads nor sets it. */
  volatile_columns?: string[];
  /** As `table.column`: what an approver should look at twice. */
  sensitive_columns?: string[];
  /** By `table.column`. The server masks their values, and the connector keeps them from deciding the order of rows. */
  masked_columns?: Marks;
}

/** Those of a table's columns that are on a list, under its own name or a parent's. */
export function markedColumns(list: readonly string[] = [], { name, parents, columns }: Table): string[] {
  const isMarked = (column: string): boolean =>
    [name, ...parents].some((table) => list.includes(`${table}.${column}`));
  return columns.map((column) => column.name).filter(isMarked);
}
