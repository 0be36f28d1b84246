/** A piece of work, as far as it is known. What is left out is covered only by a scope of `all`. */
export interface Work {
  module?: string | null;
  connector_id?: string | null;
  agent_id?: string | null;
  case_id?: string | null;
}

/** What a stop or an exception applies to. */
export interface Scoped {
  scope: 'all' | keyof typeof FIELDS;
  target: string | null;
}

const FIELDS = { module: 'module', connector: 'connector_id', agent: 'agent_id', case: 'case_id' } as const;

export function covers({ scope, target }: Scoped, work: Work): boolean {
  return scope === 'all' || work[FIELDS[scope]] === target;
}
