import { decidePermission, type PermissionRequest } from '../../../core/writes/permission.ts';
import type { Permission } from '../../../generated/api.ts';
import type { Reader } from '../../platform/context.ts';
import { findConnector } from '../connectors/registry.ts';
import { policiesInForce } from './in-force.ts';

type Asked = Pick<PermissionRequest, 'facts' | 'grant' | 'packetHash' | 'outOfScope'>;

/** Runs the permission pipeline on what is in force now. Asked inside a Change, the answer holds until it commits. */
export async function permissionFor(reader: Reader, asked: Asked): Promise<Permission> {
  return decidePermission({
    ...asked,
    capability: (await findConnector(reader, asked.facts.connector))?.capability,
    policies: await policiesInForce(reader.db),
  });
}
