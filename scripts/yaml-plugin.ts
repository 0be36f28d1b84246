import type { Plugin } from 'vite';
import { parse } from 'yaml';

/** Parses imported YAML at build time, so that starting the server does not pay for it. */
export const yamlImports: Plugin = {
  name: 'yaml-imports',
  transform(source, id) {
    if (!id.endsWith('.yaml')) return undefined;
    const json = JSON.stringify(parse(source));
    return { code: `export default JSON.parse(${JSON.stringify(json)});`, map: null };
  },
};
