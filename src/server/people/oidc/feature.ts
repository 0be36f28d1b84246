import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply } from 'fastify';
import type { OidcFailure } from '#generated/api.ts';
import { serverUrlFor } from '#server/platform/auth/addresses.ts';
import { SYSTEM } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { rawRoute } from '#server/platform/handlers.ts';
import type { Exchange } from '#server/platform/pipeline.ts';
import { Problem } from '#server/platform/problem.ts';
import { transact } from '#server/platform/transact.ts';
import { cookieOptions, handOver } from '../accounts/sessions.ts';
import { admit } from './identities.ts';
import { oidcSettingsOf, rolesFrom, type OidcSettings } from './settings.ts';

const ATTEMPT_S = 15 * 60;
const ROUTE = '/api/v1/sign-in/oidc';

function settingsFor({ reader }: Exchange): OidcSettings {
  const settings = oidcSettingsOf(reader.services.settings);
  if (settings) return settings;
  throw new Problem(404, 'not_found', 'This installation has no OpenID provider.');
}

/** In a cookie, an attempt is bound to its browser and any server can finish it. One each, so that tabs do not clash. */
function attemptCookie(exchange: Exchange, state: string): [string, CookieSerializeOptions] {
  const path = exchange.reader.services.options.basePath + ROUTE;
  return [
    `countersign_oidc_${state}`,
    { ...cookieOptions(exchange), path, sameSite: 'lax', maxAge: ATTEMPT_S },
  ];
}

function callbackOf({ request, reader }: Exchange): string {
  return `${serverUrlFor(request, reader.services)}${ROUTE}/callback`;
}

/** The page is appended to the console's own address, so no value of it leads to another site. */
function toConsole({ request, reply, reader: { services } }: Exchange, page: string): FastifyReply {
  const home = services.options.consoleUrl ?? serverUrlFor(request, services);
  return reply.redirect(new URL(`${home}/${page.replace(/^\/+/, '')}`).href);
}

function fail(exchange: Exchange, failure: OidcFailure, next: string, cause?: unknown): FastifyReply {
  // The message alone: the error itself can hold the provider's response, tokens included.
  const { message, error } = (cause ?? {}) as { message?: string; error?: string };
  exchange.request.log.warn({ failure, message, error }, 'OpenID sign-in failed');
  return toConsole(exchange, `/sign-in?${new URLSearchParams({ failure, next }).toString()}`);
}

const start = rawRoute('startOidcSignIn', async (exchange, { query: { next = '/' } }) => {
  const settings = settingsFor(exchange);
  const { beginAttempt } = await import('./provider.ts');
  const begun = await beginAttempt(settings, callbackOf(exchange)).catch((cause: unknown) => ({ cause }));
  if ('cause' in begun) return fail(exchange, 'provider_unreachable', next, begun.cause);

  const { state, nonce, verifier } = begun.attempt;
  const [name, options] = attemptCookie(exchange, state);
  return exchange.reply.setCookie(name, [nonce, verifier, next].join(' '), options).redirect(begun.url.href);
});

const finish = rawRoute('finishOidcSignIn', async (exchange) => {
  const { request, reply, reader } = exchange;
  const settings = settingsFor(exchange);
  const callback = new URL(callbackOf(exchange));
  callback.search = new URL(request.url, callback).search;
  const state = callback.searchParams.get('state') ?? '';
  const [name, options] = attemptCookie(exchange, state);
  const [nonce, verifier, ...page] = request.cookies[name]?.split(' ') ?? [];
  if (!nonce || !verifier) return fail(exchange, 'attempt_expired', '/');
  reply.clearCookie(name, options);

  const next = page.join(' ');
  const { finishAttempt } = await import('./provider.ts');
  const answer = await finishAttempt(settings, { state, nonce, verifier }, callback).then(
    (claims) => ({ claims }),
    (cause: unknown) => ({ cause }),
  );
  if ('cause' in answer) return fail(exchange, 'provider_refused', next, answer.cause);

  const roles = rolesFrom(settings, answer.claims);
  const outcome = await transact(reader.services, SYSTEM, (change) => admit(change, answer.claims, roles));
  if (typeof outcome === 'string') return fail(exchange, outcome, next);
  handOver(exchange, outcome);
  return toConsole(exchange, next);
});

export const feature: Feature = {
  // So that bad settings stop the start, and not the first sign-in.
  start: ({ settings }) => void oidcSettingsOf(settings),
  handlers: [start, finish],
};
