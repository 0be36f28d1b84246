// Who may do what. Every route, hub group and list asks here, and whatever is not allowed here is refused.
import type { DataClass, MaskClass, Member, Role } from '#generated/api.ts';
import { EVERY_CONNECTOR } from './register-rules.ts';
import { holdsAny } from './roles.ts';

/** What the register allows an agent. */
export interface RegisterTerms {
  connectors: readonly string[];
  data_classes: readonly DataClass[];
  /** Where it may open a case. Without a list, anywhere. */
  modules?: readonly string[] | null;
  case_types?: readonly string[] | null;
}

export interface Principal extends Member {
  customer_id: string | null;
  /** An agent without it reaches nothing. */
  terms?: RegisterTerms;
}

export interface CaseAgents {
  agent_id: string | null;
  /** The agent that opened the case, until an engineer takes it off. */
  opening_agent_id: string | null;
}

/** Each action, with what must be known of its resource. */
interface Resources {
  /** Call an operation, or hear a hub group, that is open to these roles. */
  call: { roles: readonly Role[] };
  /** Open a case, and so choose the stops and the claim policy that apply to the work. */
  open_case: { module: string; case_type: string };
  /** Read what a case holds, or add to it. */
  work_on: CaseAgents;
  /** Follow a customer's requests as that customer. */
  follow: { customer_id: string };
  /** Read or write through a connector. */
  reach: { connector_id: string };
  /** See the values of masked columns with no record of it. People reveal them instead. */
  see_unmasked: { data_class: MaskClass };
  /** See stored rows of a connector, in which columns of these classes may stand unmasked. */
  see_rows: { connector_id: string; unmasked: readonly MaskClass[] };
}

/** The twin of `can` for lists: the only agent, customer and connectors whose records a caller may be shown. */
export interface Scope {
  agent_id?: string;
  customer_id?: string;
  connectors?: readonly string[];
}

export function scopeOf({ id, kind, roles, customer_id, terms }: Principal): Scope {
  if (kind === 'agent' || roles.includes('agent')) {
    const connectors = terms?.connectors ?? [];
    return { agent_id: id, ...(!connectors.includes(EVERY_CONNECTOR) && { connectors }) };
  }
  const isCustomer = customer_id !== null || roles.includes('customer');
  return isCustomer ? { customer_id: customer_id ?? '', connectors: [] } : {};
}

const RULES: { [Action in keyof Resources]: (principal: Principal, resource: Resources[Action]) => boolean } =
  {
    call: (principal, { roles }) => holdsAny(principal, roles),
    open_case: ({ terms }, { module, case_type }) =>
      (terms?.modules?.includes(module) ?? true) && (terms?.case_types?.includes(case_type) ?? true),
    work_on(principal, { agent_id, opening_agent_id }) {
      const scope = scopeOf(principal);
      return scope.agent_id
        ? [agent_id, opening_agent_id].includes(scope.agent_id)
        : scope.customer_id === undefined;
    },
    follow: (principal, { customer_id }) =>
      holdsAny(principal, ['customer']) && principal.customer_id === customer_id,
    reach: (principal, { connector_id }) => scopeOf(principal).connectors?.includes(connector_id) ?? true,
    see_unmasked: ({ terms }, { data_class }) =>
      terms?.data_classes.some((each) => each === data_class) ?? false,
    see_rows: (principal, { connector_id, unmasked }) =>
      can(principal, 'reach', { connector_id }) &&
      (!scopeOf(principal).agent_id ||
        unmasked.every((data_class) => can(principal, 'see_unmasked', { data_class }))),
  };

export function can<Action extends keyof Resources>(
  principal: Principal,
  action: Action,
  resource: Resources[Action],
): boolean {
  return RULES[action](principal, resource);
}
