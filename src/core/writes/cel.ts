import type { Environment } from '@marcbachmann/cel-js';

/** The library's message, without the excerpt of source that it draws underneath. */
export function celMessage(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0] ?? '';
}

/** Why an expression cannot give a value of this type, found without running it. */
export function expressionFault(
  environment: Environment,
  source: string,
  wanted: 'bool' | 'int',
): string | undefined {
  const { valid, type, error } = environment.check(source);
  if (!valid) return `is not a valid expression: ${celMessage(error)}`;
  return type === wanted || type === 'dyn' ? undefined : `must give ${wanted}, but gives ${type}`;
}
