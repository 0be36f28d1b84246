import { addPrincipal } from '#server/platform/auth/principals.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { setAccess, setRoles } from './access.ts';
import { editHolder } from './details.ts';
import { listHolders, readHolder } from './holders.ts';
import { issueToken, listTokens, revokeToken } from './tokens.ts';

const getHolder = query('getRoleHolder', (reader, { params }) => readHolder(reader, params.id));

const addVerifier = command('addVerifier', async (change, { body }) => {
  const id = await change.nextId('VF');
  await addPrincipal(change, { id, kind: 'verifier', name: body.name.trim(), roles: ['verifier'] });
  return readHolder(change, id);
});

export const feature: Feature = {
  handlers: [
    listHolders,
    getHolder,
    editHolder,
    setRoles,
    setAccess,
    addVerifier,
    listTokens,
    issueToken,
    revokeToken,
  ],
};
