import type { ServerOptions } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import type { Settings } from '#server/platform/settings.ts';

/** Any other variable might be a password, which a receiver could then guess at from the signatures. */
const SECRET_VARIABLE = /^COUNTERSIGN_WEBHOOK_SECRET\w*$/;
const SHORTEST_SECRET = 24;

export function isAllowedHost(settings: Settings, url: string): boolean {
  const hosts = settings.WEBHOOK_HOSTS?.toLowerCase().match(/[^\s,;]+/g);
  return !hosts || hosts.includes(new URL(url).hostname);
}

export function checkedUrl(settings: Settings, text: string): string {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    badField('/url', 'bad_url', 'must start with https:// or http://, and hold no user name or password');
  if (!isAllowedHost(settings, url.href))
    badField(
      '/url',
      'host_not_allowed',
      'names a host that is not in COUNTERSIGN_WEBHOOK_HOSTS on the server',
    );
  return url.href;
}

export function checkedSecretVariable(env: ServerOptions['env'], text: string): string {
  const name = text.trim();
  if (!SECRET_VARIABLE.test(name))
    badField('/secret_variable', 'bad_variable', 'must start with COUNTERSIGN_WEBHOOK_SECRET');
  if ((env[name]?.trim().length ?? 0) < SHORTEST_SECRET)
    badField(
      '/secret_variable',
      'unset_variable',
      `must be set on the server, to ${SHORTEST_SECRET} characters or more`,
    );
  return name;
}
