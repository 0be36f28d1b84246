import type { Persona } from '#generated/api.ts';

/** The address that signs in as a persona: this very page if they could see it, or else where they start. */
export function personaAddress({ id, roles }: Pick<Persona, 'id' | 'roles'>): string {
  const clientArea = new URL('client', document.baseURI);
  const isCustomer = roles.includes('customer');
  const isInClientArea = location.pathname.startsWith(clientArea.pathname);
  const url = isCustomer ? clientArea : new URL(isInClientArea ? 'inbox' : location.href, document.baseURI);
  url.searchParams.set('as', id);
  return url.href;
}
