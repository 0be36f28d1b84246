import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, notFound } from '#server/platform/problem.ts';
import { recordOnCase } from '../cases/cards.ts';
import { findCase } from '../cases/queries.ts';
import { maskIdentifiers, rootOf } from './mask.ts';
import { migrations } from './tables.ts';

const reveal = command(
  'revealHandle',
  async (change, { params: { id }, body }) => {
    const found = await change.db.selectFrom('handles').selectAll().where('id', '=', id).executeTakeFirst();
    const { case_id, value } = found ?? notFound('handle', id);
    const onCaseId = body.case_id ?? case_id;
    if ((await rootOf(change.db, onCaseId)) !== case_id)
      badField('/case_id', 'other_case', `is not a case that holds ${id}`);
    const reason = await maskIdentifiers(change, case_id, body.reason.trim());
    await recordOnCase(change, await findCase(change.db, onCaseId), {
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
