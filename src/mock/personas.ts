import { SESSION_COOKIE } from '#server/platform/auth/credentials.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { Problem } from '#server/platform/problem.ts';
import { CAST, tokenOf } from './organisation.ts';

const people = Object.entries(CAST)
  .filter(([, { kind }]) => kind === 'person')
  .map(([id, { name, roles, about }]) => ({ id, name, roles, about }));

export const personas: Feature = {
  handlers: [query('listPersonas', () => ({ items: people, next: null }))],

  start({ options: { basePath } }, app) {
    app.addHook('onRequest', async (request, reply) => {
      if (request.method !== 'GET' || !/[?&]as=/.test(request.url) || request.url.includes('/api/v1/'))
        return;
      // Doubled slashes would make the redirect below point at another host.
      const url = new URL(request.url.replace(/^[/\\]+/, '/'), 'http://mock');
      const persona = url.searchParams.get('as')?.trim().toLowerCase() ?? '';
      if (!Object.hasOwn(CAST, persona)) {
        throw new Problem(404, 'unknown_persona', `The personas are: ${Object.keys(CAST).join(', ')}.`);
      }
      url.searchParams.delete('as');
      return reply
        .setCookie(SESSION_COOKIE, tokenOf(persona), {
          path: basePath || '/',
          httpOnly: true,
          sameSite: 'lax',
        })
        .redirect(url.pathname.replace(/^\/+/, '/') + url.search);
    });
  },
};
