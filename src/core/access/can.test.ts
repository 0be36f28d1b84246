import { expect, it } from 'vitest';
import { can } from './can.ts';

const member = (id, kind, roles, more = {}) => ({ id, name: id, kind, roles, customer_id: null, ...more });
const CALLERS = [
  member('engineer', 'person', ['engineer']),
  member('customer', 'person', ['customer'], { customer_id: 'alder' }),
  member('unregistered', 'agent', ['agent']),
  member('narrow', 'agent', ['agent'], { terms: { connectors: ['shop'], data_classes: ['personal'] } }),
  member('wide', 'agent', ['agent'], { terms: { connectors: ['*'], data_classes: [] } }),
];

it.each([
  ['call', { roles: ['engineer', 'customer'] }, 'engineer customer'],
  ['call', { roles: [] }, ''],
  ['work_on', { agent_id: null, opening_agent_id: null }, 'engineer'],
  ['work_on', { agent_id: 'narrow', opening_agent_id: 'wide' }, 'engineer narrow wide'],
  ['follow', { customer_id: 'alder' }, 'customer'],
  ['follow', { customer_id: 'kestrel' }, ''],
  ['reach', { connector_id: 'shop' }, 'engineer narrow wide'],
  ['reach', { connector_id: 'bank' }, 'engineer wide'],
  ['see_unmasked', { data_class: 'personal' }, 'narrow'],
  ['see_unmasked', { data_class: 'secret' }, ''],
  ['see_rows', { connector_id: 'bank', unmasked: [] }, 'engineer wide'],
  ['see_rows', { connector_id: 'shop', unmasked: ['personal'] }, 'engineer narrow'],
  ['see_rows', { connector_id: 'shop', unmasked: ['personal', 'health'] }, 'engineer'],
])('lets %s %j be done by: %s', (action, resource, allowed) => {
  expect(
    CALLERS.filter((caller) => can(caller, action, resource))
      .map(({ id }) => id)
      .join(' '),
  ).toBe(allowed);
});
