import type { Customer, Member } from '#generated/api.ts';
import { issueCredential } from '#server/platform/auth/credentials.ts';
import { addCustomer, addPrincipal } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';

type CastMember = Omit<Member, 'id'> & { about: string; customer_id?: string };

const CUSTOMERS: Customer[] = [
  { id: 'alder', name: 'Alder & Finch Brokers' },
  { id: 'kestrel', name: 'Kestrel Fleet Services' },
  { id: 'marlow', name: 'Marlow Home Cover' },
];

/** The software team of Harbourline Mutual, a made-up insurer, with its customers and its agents. */
export const CAST = {
  engineer: {
    kind: 'person',
    name: 'Priya Raman',
    roles: ['engineer'],
    about: 'Works cases and answers agents',
  },
  approver: { kind: 'person', name: 'Tomas Lindqvist', roles: ['approver'], about: 'Decides gates' },
  approver2: { kind: 'person', name: 'Amara Okafor', roles: ['approver'], about: 'The second pair of eyes' },
  lead: {
    kind: 'person',
    name: 'Daniel Weiss',
    roles: ['engineer', 'approver'],
    about: 'Holds two roles, and never decides his own request',
  },
  admin: { kind: 'person', name: 'Mei Tanaka', roles: ['admin'], about: 'Runs the controls' },
  auditor: {
    kind: 'person',
    name: 'Ruth Adeyemi',
    roles: ['auditor'],
    about: 'Reads everything, changes nothing',
  },
  customer: {
    kind: 'person',
    name: 'Joan Whitlock',
    roles: ['customer'],
    customer_id: 'alder',
    about: 'Alder & Finch Brokers',
  },
  customer2: {
    kind: 'person',
    name: 'Sam Delgado',
    roles: ['customer'],
    customer_id: 'kestrel',
    about: 'Kestrel Fleet Services',
  },
  customer3: {
    kind: 'person',
    name: 'Ingrid Moller',
    roles: ['customer'],
    customer_id: 'marlow',
    about: 'Marlow Home Cover',
  },
  agent: {
    kind: 'agent',
    name: 'Your agent',
    roles: ['agent'],
    about: 'Has no script: it is for your own code',
  },
  'support-agent': { kind: 'agent', name: 'Support agent', roles: ['agent'], about: 'Scripted' },
  'config-agent': { kind: 'agent', name: 'Configuration agent', roles: ['agent'], about: 'Scripted' },
  'dev-agent': { kind: 'agent', name: 'Development agent', roles: ['agent'], about: 'Scripted' },
  verifier: { kind: 'verifier', name: 'Build server', roles: ['verifier'], about: 'Posts test runs' },
} satisfies Record<string, CastMember>;

export type PersonaId = keyof typeof CAST;

export const SCRIPTED_AGENTS = ['support-agent', 'config-agent', 'dev-agent'] as const satisfies PersonaId[];

export function tokenOf(persona: string): string {
  return `demo-${persona}`;
}

/** The tokens are ordinary rows of mock data, so a real installation has no code that could accept one. */
export async function foundOrganisation(change: Change): Promise<void> {
  for (const customer of CUSTOMERS) await addCustomer(change, customer);
  for (const [id, member] of Object.entries<CastMember>(CAST)) {
    await addPrincipal(change, {
      id,
      ...member,
      email: member.kind === 'person' ? `${id}@harbourline.example` : undefined,
    });
    await issueCredential(change, {
      principalId: id,
      kind: 'token',
      label: 'Mock token',
      secret: tokenOf(id),
    });
  }
}
