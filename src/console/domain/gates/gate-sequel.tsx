import type { ReactNode } from 'react';
import type { WriteGatePacket } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { WriteSequel } from '../writes/sequel.tsx';

/** What has come of approving a gate, where it is the server that acts on it. */
export function GateSequel({ id }: { id: string }): ReactNode {
  const gate = api.useQuery('get', '/gates/{id}', { params: { path: { id } } }).data;
  if (gate?.kind !== 'write' || gate.state !== 'approved') return null;
  return <WriteSequel id={(gate.packet as WriteGatePacket).write_id} />;
}
