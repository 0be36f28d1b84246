import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILT_IN_KINDS } from '#connectors/create.ts';
import type { ConnectorKind } from '#connectors/kind.ts';

/** A package is looked for from the folder in which the command runs, and then beside Countersign itself. */
function locate(module: string): string {
  if (module.startsWith('.') || isAbsolute(module))
    return pathToFileURL(createRequire(import.meta.url).resolve(resolve(module))).href;
  try {
    return pathToFileURL(createRequire(join(process.cwd(), 'package.json')).resolve(module)).href;
  } catch {
    return module;
  }
}

function faultIn(
  found: Partial<ConnectorKind> | undefined,
  earlier: readonly ConnectorKind[],
): string | undefined {
  if (
    typeof found?.create !== 'function' ||
    typeof found.title !== 'string' ||
    !Array.isArray(found.operations)
  )
    return 'Its default export must be a connector kind, with kind, title, operations and create.';
  if (!/^[a-z][a-z0-9_-]{0,62}$/.test(found.kind ?? '')) return 'Its kind must be a name in lower case.';
  return earlier.some(({ kind }) => kind === found.kind)
    ? `There is already a kind ${found.kind}.`
    : undefined;
}

export async function loadPlugins(modules: readonly string[]): Promise<ConnectorKind[]> {
  const kinds: ConnectorKind[] = [];
  for (const module of modules.map((typed) => typed.trim())) {
    try {
      const { default: exported } = (await import(/* @vite-ignore */ locate(module))) as {
        default: ConnectorKind | ConnectorKind[];
      };
      for (const kind of [exported].flat()) {
        const fault = faultIn(kind, [...BUILT_IN_KINDS, ...kinds]);
        if (fault) throw new Error(fault);
        kinds.push(kind);
      }
    } catch (cause) {
      throw new Error(`The plug-in ${module} cannot be used. ${(cause as Error).message.split('\n')[0]}`, {
        cause,
      });
    }
  }
  return kinds;
}
