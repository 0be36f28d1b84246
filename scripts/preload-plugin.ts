import type { Plugin, Rolldown } from 'vite';

const ROUTE_FILE = /\/routes\/(.*)\.tsx\?tsr-split=component$/;

/** The address of a route's file as a pattern: `_staff/cases/$id` is `/cases/[^/]+`. A layout takes all below it. */
function patternOf(route: string): string {
  const parts = route.split(/[/.]/).filter((part) => !/^(_.*|index|route)$/.test(part));
  const path = parts.map((part) => (part.startsWith('$') ? '/[^/]+' : `/${part}`)).join('');
  return route.endsWith('/route') ? `^${path}(/|$)` : `^${path}/?$`;
}

function withImports(bundle: Rolldown.OutputBundle, files: string[]): Set<string> {
  const all = new Set(files);
  for (const file of all) for (const each of (bundle[file] as Rolldown.OutputChunk).imports) all.add(each);
  return all;
}

/**
 * The browser would learn of these files only once the first script had run. The font goes into index.html, and
 * each page's own scripts into page-scripts.json, from which the server names them.
 */
export const preloads: Plugin = {
  name: 'preloads',
  transformIndexHtml: (_html, { bundle = {} }) =>
    Object.keys(bundle)
      .filter((file) => file.includes('inter-latin-wght-normal'))
      .map((file) => ({
        tag: 'link',
        attrs: { rel: 'preload', as: 'font', crossorigin: true, href: `./${file}` },
        injectTo: 'head',
      })),
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const named = withImports(
      bundle,
      chunks.flatMap(({ isEntry, fileName }) => (isEntry ? fileName : [])),
    );
    const files = new Map(
      chunks.flatMap(({ moduleIds, fileName }) =>
        moduleIds.flatMap((id) => {
          const route = ROUTE_FILE.exec(id)?.[1];
          return route ? [[route, fileName] as const] : [];
        }),
      ),
    );
    const pages = [...files].map(([route, file]) => {
      // A layout with no path of its own, such as `_staff`, comes with each page inside it.
      const layout = files.get(/^_[^/]+/.exec(route)?.[0] ?? '');
      const scripts = [...withImports(bundle, layout ? [layout, file] : [file])];
      return { pattern: patternOf(route), scripts: scripts.filter((each) => !named.has(each)) };
    });
    this.emitFile({ type: 'asset', fileName: 'page-scripts.json', source: JSON.stringify(pages) });
  },
};
