import { USUAL_REVEAL_ROLES } from '#core/writes/masked.ts';
import { groupBy } from '#core/writes/rows.ts';
import { requireAnyRole } from '#server/platform/auth/access.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { notFound } from '#server/platform/problem.ts';
import { findCase, maskIdentifiers, recordOnCase } from '#server/work/index.ts';
import { findConnectorRow, settingsOf } from '../connectors/registry.ts';
import { migrations } from './tables.ts';
import { ensureMaskingKey, readMaskedValues } from './vault.ts';

const reveal = command(
  'revealMaskedValues',
  async (change, { body: { handles, case_id, reason } }) => {
    const { db } = change;
    const onCase = await findCase(db, case_id);
    const values = await readMaskedValues(db, handles);
    const missing = handles.find((handle) => !values.some((each) => each.handle === handle));
    if (missing) notFound('masked value', missing);

    for (const [connector_id, own] of groupBy(values, (each) => each.connector_id)) {
      const row = await findConnectorRow(db, connector_id);
      await requireAnyRole(change, (row && settingsOf(row).reveal_roles) ?? USUAL_REVEAL_ROLES);
      const shown = own.map(({ handle }) => handle.slice(1, -1));
      await recordOnCase(change, onCase, {
        kind: 'handle.revealed',
        target: { type: 'connector', id: connector_id },
        action: 'reveal',
        counts: { values: shown.length },
        card: {
          kind: 'reveal',
          payload: {
            handle: shown[0] ?? '',
            handles: shown,
            reason: await maskIdentifiers(change, onCase.id, reason.trim()),
          },
        },
      });
    }
    return { values: values.map(({ handle, salt, value }) => ({ handle, salt, value })) };
  },
  { repeatAs: () => ({ values: null }) },
);

export const feature: Feature = { migrations, handlers: [reveal], start: ensureMaskingKey };
