// An address is stored encrypted, so that a copy of the store leads to no other system.
import { hashJson } from '#core/json/hash.ts';
import type { ConnectorSettings } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { decrypt, encrypt, KEY_LOST } from '#server/platform/encryption.ts';
import { findKind } from './kinds.ts';

export interface StoredSettings extends ConnectorSettings {
  encrypted?: { address: string; target_hash: string };
}

export const hidesAddress = (services: Services, { kind }: ConnectorSettings): boolean =>
  findKind(services, kind)?.address?.secret === true;

/** Changes when the connector is pointed at another system. */
export function targetHashOf({ kind, address, address_env, options, encrypted }: StoredSettings): string {
  return (
    encrypted?.target_hash ??
    hashJson([kind, address ?? null, address_env ?? null, ...(options ? [options] : [])])
  );
}

export function toStored(services: Services, settings: ConnectorSettings): StoredSettings {
  const { address, ...rest } = settings;
  if (address === undefined) return settings;
  // A new password is no new system. As with a variable, the target's own identity tells one from another.
  const target_hash = targetHashOf(hidesAddress(services, settings) ? rest : settings);
  return { ...rest, encrypted: { address: encrypt(services, address), target_hash } };
}

interface OpenedSettings {
  settings: ConnectorSettings;
  fault?: string;
}

/** The settings with their address, or else with why there is none. */
export function withAddress(services: Services, { encrypted, ...settings }: StoredSettings): OpenedSettings {
  if (!encrypted) {
    const isMissing = hidesAddress(services, settings) && !settings.address && !settings.address_env;
    return {
      settings,
      fault: isMissing ? 'It has no address yet. Edit the connector, and paste one.' : undefined,
    };
  }
  const address = decrypt(services, encrypted.address);
  return address === undefined
    ? { settings, fault: `Its address ${KEY_LOST}. Or edit the connector, and paste the address again.` }
    : { settings: { ...settings, address } };
}

/** The settings as the API gives them. */
export function shownSettings(services: Services, stored: StoredSettings): ConnectorSettings {
  const { encrypted, ...settings } = stored;
  return hidesAddress(services, stored) ? settings : withAddress(services, stored).settings;
}

/** Nobody can read a hidden address back, so settings that name none mean the one that is stored. */
export function keepsAddress(
  services: Services,
  given: ConnectorSettings,
  earlier?: StoredSettings,
): boolean {
  const isSame = earlier?.kind === given.kind && !earlier.address_env;
  return isSame && hidesAddress(services, given) && !given.address && !given.address_env;
}
