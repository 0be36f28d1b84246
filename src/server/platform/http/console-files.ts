import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { ServerOptions } from '../context.ts';
import { Problem } from '../problem.ts';
import { consolePage } from './console-page.ts';

/** Serves the built app: its files by name, and its page for any other path under the prefix. */
export async function serveConsole(app: FastifyInstance, { appDir, basePath }: ServerOptions): Promise<void> {
  if (appDir) {
    await app.register(fastifyStatic, {
      root: join(appDir, 'assets'),
      prefix: `${basePath}/assets/`,
      preCompressed: true,
      immutable: true,
      maxAge: '1y',
    });
    // What the build copied from public/. These names carry no hash, so they are not cached for good.
    await app.register(fastifyStatic, {
      root: appDir,
      prefix: `${basePath}/`,
      wildcard: false,
      index: false,
      globIgnore: ['assets/**', 'index.html', 'page-scripts.json'],
      decorateReply: false,
    });
  }
  if (basePath) app.get('/', (_request, reply) => reply.redirect(`${basePath}/`));

  app.setNotFoundHandler(async (request, reply) => {
    const [path = ''] = request.url.split('?');
    const isPage =
      `${path}/`.startsWith(`${basePath}/`) && !/^\/(api|hub|assets)(\/|$)/.test(path.slice(basePath.length));
    if (!appDir || !isPage || !['GET', 'HEAD'].includes(request.method)) {
      throw new Problem(404, 'not_found', `There is no route ${request.method} ${path}.`);
    }
    const page = await consolePage(request, { appDir, basePath, path: path.slice(basePath.length) });
    // It holds the visitor's data, which must not come back from a cache after they have signed out.
    return reply.type('text/html; charset=utf-8').header('Cache-Control', 'no-store').send(page);
  });
}
