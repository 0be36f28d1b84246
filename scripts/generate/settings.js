import { format, resolveConfig } from 'prettier';
import { runnerImport } from 'vite';
import { z } from 'zod';

const TABLE = /(<!-- settings -->\n)[^]*?(<!-- \/settings -->)/;

/** The page with its table of variables made afresh from the server's own list. */
export async function withSettingsTable(file, page) {
  const { module } = await runnerImport('./src/server/platform/settings.ts');
  const rows = Object.entries(z.toJSONSchema(module.VARIABLES).properties).map(
    ([name, { default: usual, description }]) =>
      `| \`${name}\` | ${usual === undefined ? '' : `\`${usual}\``} | ${description} |`,
  );
  const table = ['| Variable | Default | Meaning |', '| - | - | - |', ...rows].join('\n');
  const filled = page.replace(TABLE, (_all, start, end) => `${start}\n${table}\n\n${end}`);
  return format(filled, { ...(await resolveConfig(file)), filepath: file });
}
