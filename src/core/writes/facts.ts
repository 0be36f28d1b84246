import type { WritePacket } from '#generated/api.ts';
import { toolFindingKinds } from '../tools/findings.ts';
import { rowCountOf, type EffectTable } from './effect.ts';
import type { Needs } from './permission.ts';
import type { PolicyFacts } from './policy.ts';
import { operationsOf, toolStepOf, writtenColumns } from './steps.ts';

type Uses = Pick<PolicyFacts, 'operations' | 'tables' | 'columns'>;

const distinct = <Item>(...lists: (readonly Item[] | undefined)[]): Item[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

/** Every row that a write changes, or the requests that it sends. A row that a step matches counts even if it stays the same. */
export function rowsOf({ effect, counts, changes }: WritePacket): number {
  const matched = counts.reduce((sum, count) => sum + count, 0);
  if (!effect) return matched;
  const stated = changes.every((change) => change.matched === undefined) ? matched : 0;
  return Math.max(rowCountOf(effect), stated);
}

/** An integer may be sent as a string, and a rule must see it as the number that it is. */
function typedParameters({ shape, parameters }: WritePacket): PolicyFacts['params'] {
  const typed = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => typed(name, item));
    return typeof value === 'string' && shape.parameters[name]?.type === 'integer' ? BigInt(value) : value;
  };
  return Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, typed(name, value)]));
}

/** What policy is told of a write: all that its steps name, and all that its effect reaches. */
export function factsOf(
  packet: WritePacket,
  by: Pick<PolicyFacts, 'module' | 'agent' | 'findings'>,
  uses?: Uses,
): PolicyFacts {
  const { shape, steps, effect } = packet;
  const changed = effect?.tables ?? [];
  const call = toolStepOf(packet);
  return {
    ...by,
    connector: shape.connector,
    operations: distinct(
      steps.flatMap(operationsOf),
      effect ? [] : uses?.operations,
      changed.flatMap(({ counts }) => counts.map(({ action }) => action)),
    ),
    tables: distinct(
      steps.flatMap((step) => (step.kind === 'sql' ? step.table : [])),
      effect?.reads ?? uses?.tables,
      changed.flatMap(({ table, parents = [], partitions = [] }) => [table, ...parents, ...partitions]),
      effect?.unseen.map(({ table }) => table),
    ),
    columns: distinct(
      steps.flatMap(writtenColumns),
      effect ? [] : uses?.columns,
      changed.flatMap((table) => table.changed),
    ),
    form: shape.form,
    rows: rowsOf(packet),
    shape: shape.name,
    // A tool is its own standing shape, until its definition changes.
    one_off: call ? call.about?.changed === true : packet.one_off,
    revert: packet.reverts !== undefined,
    case_type: packet.case_type,
    tool: call?.tool ?? '',
    params: call?.arguments ?? typedParameters(packet),
    ...(call && { findings: toolFindingKinds(call) }),
  };
}

/** What a write needs of its connector. A trigger may add rows anywhere, as to an audit log, and needs nothing for that. */
export function needsOf({ steps, effect }: WritePacket, uses?: Uses): Needs {
  const governed = ({ counts }: EffectTable): EffectTable['counts'] =>
    counts.filter(({ action, cause }) => action !== 'insert' || cause !== 'trigger');
  const changed = effect?.tables.filter((table) => governed(table).length > 0) ?? [];
  return {
    operations: distinct(
      steps.flatMap(operationsOf),
      uses?.operations,
      changed.flatMap(governed).map(({ action }) => action),
    ),
    // A table that has a parent may be in reach through it, which the connector judges.
    tables: changed.flatMap(({ table, parents }) => (parents ? [] : table)),
  };
}
