import { can, scopeOf } from '#core/access/can.ts';
import { holdsAny } from '#core/access/roles.ts';
import { listOf } from '#core/text/words.ts';
import type { LedgerRecord, NewCase } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import { indexForSearch } from '#server/platform/search.ts';
import { caseTypeOf, keepManifest } from '../journeys/manifests.ts';
import { manifestForNewCase } from '../journeys/modules.ts';
import { findAssignees } from './assignees.ts';
import { recordOnCase } from './cards.ts';
import type { CaseRow } from './tables.ts';

async function customerNameOf({ db }: Change, id: string | undefined): Promise<string> {
  if (id === undefined) return '';
  const customer = await db.selectFrom('customers').select('name').where('id', '=', id).executeTakeFirst();
  return customer?.name ?? badField('/customer_id', 'unknown_customer', 'is not a known customer');
}

export async function openCase(
  change: Change,
  wanted: NewCase & Partial<Pick<CaseRow, 'parent_id'>>,
  lineage: LedgerRecord['lineage'] = {},
): Promise<CaseRow> {
  const { db, actor, now } = change;
  const { owner, agent } = await findAssignees(db, wanted);
  const customerName = await customerNameOf(change, wanted.customer_id);
  const manifest = await manifestForNewCase(db, wanted.module, '/module');
  const caseType = caseTypeOf(manifest, wanted.case_type);
  if (!can(actor, 'open_case', { module: wanted.module, case_type: caseType.key })) {
    const { modules, case_types } = actor.terms ?? {};
    const limits = [
      modules && `in ${listOf(modules, 'or')}`,
      case_types && `of the type ${listOf(case_types, 'or')}`,
    ];
    throw new Problem(
      403,
      'case_not_allowed',
      `The register lets you open only cases ${limits.filter(Boolean).join(', ')}.`,
    );
  }
  const row: CaseRow = {
    id: await change.nextId('CS'),
    opened_seq: (await ledgerHead(db)).seq_no + 1,
    row_version: 1,
    module: wanted.module,
    case_type: caseType.key,
    manifest_hash: await keepManifest(change, manifest),
    stage: caseType.entry_stage,
    parent_id: wanted.parent_id ?? null,
    title: wanted.title.trim(),
    description: wanted.description?.trim() ?? '',
    state: 'open',
    priority: wanted.priority ?? 'normal',
    customer_id: wanted.customer_id ?? null,
    owner_id: owner?.id ?? (holdsAny(actor, ['engineer']) ? actor.id : null),
    agent_id: agent?.id ?? (holdsAny(actor, ['agent']) ? actor.id : null),
    team_id: null,
    erased_by: null,
    opened_by: actor.id,
    opening_agent_id: scopeOf(actor).agent_id ?? null,
    opened_at: now,
  };
  await db.insertInto('cases').values(row).execute();
  await recordOnCase(change, row, {
    kind: 'case.opened',
    target: { type: 'case', id: row.id },
    action: 'open',
    lineage: {
      case_type: row.case_type,
      stage: row.stage,
      ...(row.customer_id && { customer_id: row.customer_id }),
      ...lineage,
    },
    versions: { manifest: manifest.version },
    hashes: { manifest: row.manifest_hash },
    card: { kind: 'case', payload: { action: 'open', text: row.description } },
    event: { kind: 'case.opened' },
  });
  await indexForSearch(change, {
    kind: 'case',
    id: row.id,
    title: row.title,
    text: `${row.description} ${customerName} ${lineage.request_id ?? ''}`,
  });
  return row;
}
