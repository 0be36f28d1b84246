import { join, parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'vite';
import { yamlImports } from './yaml-plugin.ts';

const SUFFIX = '?thread';
const FROM_SOURCE = resolve('.countersign/threads');

/**
 * `import url from './file.ts?thread'` gives the URL of that file as a worker thread can load it. Node cannot run
 * TypeScript, so where the rest runs from source, the file is built on its first import.
 */
export const threadImports: Plugin = {
  name: 'thread-imports',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const file = id.slice(0, -SUFFIX.length);
    if (this.environment.mode === 'build') {
      const chunk = this.emitFile({ type: 'chunk', id: file, preserveSignature: 'strict' });
      return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
    }
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      plugins: [yamlImports],
      build: { ssr: file, outDir: FROM_SOURCE, emptyOutDir: false },
    });
    return `export default ${JSON.stringify(pathToFileURL(join(FROM_SOURCE, `${parse(file).name}.js`)))};`;
  },
  // Vite would give a path on a web server.
  resolveFileUrl: ({ relativePath }) => `new URL(${JSON.stringify(relativePath)}, import.meta.url).href`,
};
