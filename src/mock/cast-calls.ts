import { createAgent, type Agent, type LinkOptions } from '#sdk/index.ts';
import type { Server } from '#server/server.ts';
import { tokenOf, type PersonaId } from './organisation.ts';

/** One client for each of the cast, made when first asked for. */
export function castClients(
  { services }: Server,
  options: Pick<LinkOptions, 'runId' | 'send' | 'retryForMs'>,
): (persona: PersonaId) => Agent {
  const clients = new Map<PersonaId, Agent>();
  const url = `http://mock${services.options.basePath}`;
  return (persona) => {
    const client =
      clients.get(persona) ??
      createAgent({ url, token: tokenOf(persona), signal: services.closing, ...options });
    clients.set(persona, client);
    return client;
  };
}
