import type { Feature } from '../../platform/feature.ts';
import { command } from '../../platform/handlers.ts';
import { notFound } from '../../platform/problem.ts';
import { recordOnCase } from '../cases/cards.ts';
import { findCase } from '../cases/queries.ts';
import { maskIdentifiers } from './mask.ts';
import { migrations } from './tables.ts';

const reveal = command(
  'revealHandle',
  async (change, { params: { id }, body }) => {
    const found = await change.db.selectFrom('handles').selectAll().where('id', '=', id).executeTakeFirst();
    const { case_id, value } = found ?? notFound('handle', id);
    const reason = await maskIdentifiers(change, case_id, body.reason.trim());
    await recordOnCase(change, await findCase(change.db, case_id), {
      kind: 'handle.revealed',
      target: { type: 'handle', id },
      action: 'reveal',
      card: { kind: 'reveal', payload: { handle: id, reason } },
    });
    return { value };
  },
  { repeatAs: () => ({ value: null }) },
);

export const feature: Feature = { migrations, handlers: [reveal] };
