import { EVERY_CONNECTOR } from '#core/access/register-rules.ts';
import type { Database } from '#server/platform/store/tables.ts';

/** False for an agent that has no entry, or a retired one. The register does not list people. */
export async function mayReach(db: Database, agentId: string, connectorId: string): Promise<boolean> {
  const entry = await db
    .selectFrom('register_entries')
    .select('connectors')
    .where('id', '=', agentId)
    .where('kind', '=', 'agent')
    .where('state', '!=', 'retired')
    .executeTakeFirst();
  const reach = entry ? (JSON.parse(entry.connectors) as string[]) : [];
  return reach.includes(connectorId) || reach.includes(EVERY_CONNECTOR);
}
