import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { ServerOptions } from '../context.ts';
import { Problem } from '../problem.ts';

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
      globIgnore: ['assets/**', 'index.html'],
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
    const page = await readFile(join(appDir, 'index.html'), 'utf8');
    return reply
      .type('text/html; charset=utf-8')
      .header('Cache-Control', 'no-cache')
      .send(page.replace('<base href="/"', `<base href="${basePath}/"`));
  });
}
