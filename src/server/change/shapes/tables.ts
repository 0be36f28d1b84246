import type { Shape } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

/** Holds the newest version. An earlier one is narrower, so the writes that were proposed under it still stand. */
export interface ShapeRow extends Pick<
  Shape,
  'id' | 'row_version' | 'state' | 'version' | 'case_id' | 'gate_id' | 'extension_gate_id' | 'reason'
> {
  position: number;
  name: string;
  connector_id: string;
  document: string;
  proposed_by: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    shapes: ShapeRow;
  }
}

const ADD_CONNECTOR = `alter table shapes add column connector_id text not null default ''`;

export const migrations: Migrations = {
  '0043-shapes': [
    `create table shapes (
      id text primary key, position bigint not null unique, row_version integer not null, state text not null,
      name text not null, version integer not null, document text not null, case_id text not null references cases (id),
      gate_id text not null, extension_gate_id text, proposed_by text not null, reason text)`,
    `create index shapes_by_name on shapes (name, position)`,
    `create index shapes_by_state on shapes (state, position)`,
  ],
  '0201-connectors-of-shapes': {
    sqlite: [ADD_CONNECTOR, `update shapes set connector_id = json_extract(document, '$.connector')`],
    postgres: [ADD_CONNECTOR, `update shapes set connector_id = document::json ->> 'connector'`],
  },
};
