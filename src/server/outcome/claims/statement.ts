import type { Findings, Statement } from '#core/claims/statement.ts';
import type { ClaimRow } from './tables.ts';

export const statementOf = (row: ClaimRow): Statement => JSON.parse(row.statement) as Statement;
export const findingsOf = (row: ClaimRow): Findings => JSON.parse(row.findings) as Findings;
