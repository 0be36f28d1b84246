import type { WriteShapeValue } from '#generated/api.ts';

export type Stored = string | number | bigint | Buffer | null;

const INTEGER = /^-?\d{1,19}$/;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;
const BYTES = /^\\x([0-9a-f]{2})*$/;

/** SQLite's own rule, in its order: section 3.1 of "Datatypes In SQLite". */
function affinityOf(declaredType: string): 'numeric' | 'text' | 'blob' | 'real' {
  if (/INT/i.test(declaredType)) return 'numeric';
  if (/CHAR|CLOB|TEXT/i.test(declaredType)) return 'text';
  if (/BLOB|^(ANY)?$/i.test(declaredType)) return 'blob';
  return /REAL|FLOA|DOUB/i.test(declaredType) ? 'real' : 'numeric';
}

/** Numbers are parsed here because SQLite's reading of a decimal can differ from ours in the last bit. */
export function toStored(value: WriteShapeValue, declaredType: string): Stored {
  if (value === null) return null;
  if (typeof value !== 'string') return BigInt(value);
  const affinity = affinityOf(declaredType);
  if (affinity === 'text') return value;
  if (affinity === 'blob') return BYTES.test(value) ? Buffer.from(value.slice(2), 'hex') : value;
  const isInteger = INTEGER.test(value) && BigInt.asIntN(64, BigInt(value)) === BigInt(value);
  if (affinity === 'numeric' && isInteger) return BigInt(value);
  return NUMBER.test(value) ? Number(value) : value;
}

export function toText(stored: Stored): string | null {
  if (stored === null) return null;
  return Buffer.isBuffer(stored) ? `\\x${stored.toString('hex')}` : String(stored);
}

/** SQLite lets a column hold any type. A value that would come back as another one cannot be restored. */
export function survivesAsText(stored: Stored, declaredType: string): boolean {
  return typeof toStored(toText(stored), declaredType) === typeof stored;
}
