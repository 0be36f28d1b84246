import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

/** Puts a .gz beside each script and style sheet, so that serving them compressed costs nothing. */
export const gzipAssets: Plugin = {
  name: 'gzip-assets',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (!/\.(js|css)$/.test(file.fileName)) continue;
        const source = gzipSync(file.type === 'chunk' ? file.code : file.source);
        this.emitFile({ type: 'asset', fileName: `${file.fileName}.gz`, source });
      }
    },
  },
};
