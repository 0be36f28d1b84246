import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';

/** A slow store must not hold up the page, which can read for itself and say that it waits. */
const CARRY_WITHIN_MS = 250;

/** Read at each load, like index.html, so that a new build is never served with the old one's scripts. */
async function scriptsOf(appDir: string, path: string): Promise<string[]> {
  const text = await readFile(join(appDir, 'page-scripts.json'), 'utf8');
  const pages = JSON.parse(text) as { pattern: string; scripts: string[] }[];
  return [
    ...new Set(pages.flatMap(({ pattern, scripts }) => (new RegExp(pattern).test(path) ? scripts : []))),
  ];
}

/** The reads without which a page can draw nothing. The console takes each with `takeCarried`. */
function firstReadsOf(path: string): string[] {
  if (path === '/inbox') return ['/me', path];
  return /^\/cases\/[\w-]+$/.test(path) ? ['/me', path, `${path}/cards`] : ['/me'];
}

/** Each read goes through the API as the visitor's own, so a page carries only what they could ask for. */
async function carriedReads(
  { server, headers, ip }: FastifyRequest,
  basePath: string,
  path: string,
): Promise<string> {
  const { cookie } = headers;
  if (!cookie) return '';
  const answers: string[] = [];
  const reads = firstReadsOf(path).map(async (read) => {
    const url = `${basePath}/api/v1${read}`;
    const { statusCode, body } = await server.inject({ url, headers: { cookie }, remoteAddress: ip });
    if (statusCode === 200) answers.push(`${JSON.stringify(read)}:${body}`);
  });
  await Promise.race([Promise.allSettled(reads), setTimeout(CARRY_WITHIN_MS, undefined, { ref: false })]);
  // With no "<" in it, nothing that an agent wrote can end the element.
  const json = `{${answers.join()}}`.replaceAll('<', '\\u003c');
  return `<script type="application/json" id="carried-reads">${json}</script>`;
}

/**
 * index.html for one of the console's paths, with all that its first screen would otherwise ask for in turn. The
 * head is sent first, so that the browser fetches scripts while the server reads.
 */
export async function consolePage(
  request: FastifyRequest,
  { appDir, basePath, path }: { appDir: string; basePath: string; path: string },
): Promise<Readable> {
  const [page, scripts] = await Promise.all([
    readFile(join(appDir, 'index.html'), 'utf8'),
    scriptsOf(appDir, path),
  ]);
  const [head = '', body = ''] = page.replace('<base href="/"', `<base href="${basePath}/"`).split('</head>');
  const links = scripts.map((file) => `<link rel="modulepreload" crossorigin href="./${file}">`);
  async function* parts(): AsyncGenerator<string> {
    yield head + links.join('');
    yield `${await carriedReads(request, basePath, path)}</head>${body}`;
  }
  return Readable.from(parts());
}
