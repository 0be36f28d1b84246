import type { Role } from '#generated/api.ts';

export const STAFF_ROLES = ['engineer', 'approver', 'admin', 'auditor'] as const satisfies Role[];

export function holdsAny(holder: { roles: readonly Role[] }, wanted: readonly Role[]): boolean {
  return wanted.some((role) => holder.roles.includes(role));
}

export function isStaff(holder: { roles: readonly Role[] }): boolean {
  return holdsAny(holder, STAFF_ROLES);
}
