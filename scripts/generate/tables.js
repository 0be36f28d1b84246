/** The parts of the contract that the browser needs at run time. */
export function generateTables(openApi) {
  const roles = {};
  const refreshedBy = {};
  for (const [path, methods] of Object.entries(openApi.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      if (operation['x-required-role']) roles[operation.operationId] = [operation['x-required-role']].flat();
      if (method === 'get' && operation['x-refreshed-by']) refreshedBy[path] = operation['x-refreshed-by'];
    }
  }
  const table = (rows) =>
    Object.entries(rows)
      .map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)},\n`)
      .join('');
  return [
    "import type { RealtimeEventsKind, Role } from './api.ts';\n",
    `export const OPERATION_ROLES = {\n${table(roles)}} as const satisfies Record<string, readonly Role[]>;\n`,
    `export const REFRESHED_BY: Record<string, readonly RealtimeEventsKind[]> = {\n${table(refreshedBy)}};\n`,
  ].join('\n');
}
