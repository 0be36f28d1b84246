import { itemsOf } from '#console/ui/typed-list.ts';
import { isObject } from '#core/json/json.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import type { ConnectorCapabilityOperation, ImaginedOperation, Module } from '#generated/api.ts';

/** The form's fields, as typed. */
export interface Imagined {
  connector: string;
  operation: ConnectorCapabilityOperation;
  tables: string;
  rows: string;
  agent: string;
  shape: string;
  tool: string;
  columns: string;
  module: Module;
  case_type: string;
  params: string;
  isLeased: boolean;
  one_off: boolean;
  revert: boolean;
}

export const BLANK: Imagined = {
  connector: '',
  operation: 'update',
  tables: '',
  rows: '1',
  agent: '',
  shape: '',
  tool: '',
  columns: '',
  module: '',
  case_type: '',
  params: '',
  isLeased: false,
  one_off: false,
  revert: false,
};

export const isWrite = ({ operation }: Imagined): boolean => operation !== 'read' && operation !== 'verify';

function parametersOf(typed: string): ImaginedOperation['params'] {
  try {
    const value = parseStrictJson(typed.trim() || '{}');
    if (isObject(value)) return value as ImaginedOperation['params'];
  } catch (cause) {
    throw new Error(`Parameters: ${(cause as Error).message}`, { cause });
  }
  throw new Error('Parameters must be a JSON object, such as {"premium": "412.50"}.');
}

export function operationOf(imagined: Imagined): ImaginedOperation {
  const { connector, operation, agent, module, one_off, revert } = imagined;
  return {
    connector,
    agent,
    operations: [operation],
    module: module || undefined,
    case_type: imagined.case_type.trim(),
    tool: imagined.tool.trim() || undefined,
    ...(operation !== 'request' && { tables: itemsOf(imagined.tables), columns: itemsOf(imagined.columns) }),
    ...(isWrite(imagined) && {
      one_off,
      revert,
      rows: Number(imagined.rows),
      shape: imagined.shape.trim(),
      form: imagined.isLeased && operation !== 'request' ? 'B' : undefined,
      params: parametersOf(imagined.params),
    }),
  };
}
