import { STAFF_ROLES } from '#core/access/roles.ts';
import { isObject } from '#core/json/json.ts';
import type { Role } from '#generated/api.ts';
import type { Settings } from '#server/platform/settings.ts';

export interface OidcSettings {
  name: string;
  issuer: URL;
  clientId: string;
  clientSecret: string | undefined;
  scopes: string | undefined;
  groupsClaim: string;
  groupsByRole: { role: Role; groups: string[] }[];
}

const PREFIX = 'COUNTERSIGN_OIDC_';
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Commas part names too, but not inside a distinguished name such as `cn=ops,dc=example`. */
function splitGroups(list = ''): string[] {
  return list
    .split(';')
    .flatMap((part) => (part.includes('=') ? part : part.split(',')))
    .map((group) => group.trim())
    .filter(Boolean);
}

/** Undefined when no issuer is set. Throws when the settings could let nobody in. */
export function oidcSettingsOf(settings: Settings): OidcSettings | undefined {
  const { OIDC_ISSUER: address, OIDC_CLIENT_ID: clientId } = settings;
  if (!address && !clientId) return undefined;
  if (!address || !clientId) throw new Error(`Set both ${PREFIX}ISSUER and ${PREFIX}CLIENT_ID, or neither.`);

  const issuer = URL.parse(address);
  if (issuer?.protocol !== 'https:' && !(issuer?.protocol === 'http:' && LOOPBACK.includes(issuer.hostname)))
    throw new Error(`${PREFIX}ISSUER must be an https:// URL.`);

  const groupsByRole = STAFF_ROLES.map((role) => ({
    role,
    groups: splitGroups(settings[`OIDC_${role.toUpperCase() as Uppercase<typeof role>}_GROUPS`]),
  }));
  if (groupsByRole.every(({ groups }) => groups.length === 0))
    throw new Error(`No group gives a role. Set at least one variable such as ${PREFIX}ADMIN_GROUPS.`);

  return {
    name: settings.OIDC_NAME,
    issuer,
    clientId,
    clientSecret: settings.OIDC_CLIENT_SECRET,
    scopes: settings.OIDC_SCOPES,
    groupsClaim: settings.OIDC_GROUPS_CLAIM,
    groupsByRole,
  };
}

/** A name with dots is a claim of that name or, as with Keycloak's `realm_access.roles`, a path. */
export function groupsIn({ groupsClaim }: OidcSettings, claims: Record<string, unknown>): unknown {
  return (
    claims[groupsClaim] ??
    groupsClaim.split('.').reduce<unknown>((at, step) => (isObject(at) ? at[step] : undefined), claims)
  );
}

export function rolesFrom(settings: OidcSettings, claims: Record<string, unknown>): Role[] {
  const held = [groupsIn(settings, claims)].flat();
  return settings.groupsByRole
    .filter(({ groups }) => groups.some((group) => held.includes(group)))
    .map(({ role }) => role);
}
