import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { API_URL, http } from '#console/api/client.ts';
import { proveConsistency } from '#console/domain/control/prove-consistency.ts';
import { rememberBreak, useFoundBreak, type FoundBreak } from '#console/domain/control/remembered-break.ts';
import { remember, useRemembered, type Remembered } from '#console/domain/control/remembered-checkpoint.ts';
import { fetchVerifierKey } from '#console/domain/proof/files.ts';
import { Page, PageBody } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { RecordDialog } from '../audit/record-dialog.tsx';
import { CheckPanel } from './check-panel.tsx';
import { Checkpoints } from './checkpoints.tsx';
import { FileCheck } from './file-check.tsx';
import { TreeProgress } from './tree-progress.tsx';
import { useCheck, type Finding, type Watch } from './use-check.ts';
import { verifyInWorker } from './verify-in-worker.ts';

const route = getRouteApi('/_staff/control/ledger');

const noteOn = (remembered: Remembered | undefined): string =>
  remembered
    ? `It still contains record ${remembered.seq_no}, as this browser remembered it.`
    : 'There was no remembered checkpoint to hold it against.';

async function verifyHere(remembered: Remembered | undefined, watch: Watch): Promise<Finding> {
  const source = `${API_URL}/control/ledger/export`;
  const { root = '', ...report } = await verifyInWorker(
    { source, checkpoints: remembered ? [remembered] : [], withRoot: true },
    watch,
  );
  const note = remembered ? noteOn(remembered) : 'This browser will remember it from now on.';
  if (!report.ok || !report.head) return { ...report, note };
  // An export holds the records alone. Only the server sees the columns by which the audit filters find them.
  const stored = await verifyOnServer(remembered, watch);
  if (!stored.ok) return stored;
  // The remembered tree may be newer than the remembered record.
  const fault =
    remembered?.tree &&
    (await proveConsistency(remembered.tree, (tree) => remember({ ...remembered, tree })));
  if (fault) return { ...report, note, ok: false, reason: fault };
  const tree = { size: report.records, root, key: remembered?.tree?.key ?? (await fetchVerifierKey()) };
  remember({ seq_no: report.records, record_hash: report.head, verified_at: new Date().toISOString(), tree });
  return { ...report, note };
}

async function verifyOnServer(
  remembered: Remembered | undefined,
  { signal }: Watch,
  contents?: true,
): Promise<Finding> {
  const query = { seq_no: remembered?.seq_no, record_hash: remembered?.record_hash, contents };
  const { data } = await http.GET('/control/ledger/verify', { signal, params: { query } });
  if (!data) throw new Error('The server gave no report.');
  return { ...data, note: noteOn(remembered) };
}

export function LedgerPage(): ReactNode {
  const { record } = route.useSearch();
  const navigate = route.useNavigate();
  const remembered = useRemembered();
  const found = useFoundBreak();

  function keep(by: FoundBreak['by'], finding: Finding): Finding {
    const { reason } = finding;
    if (by === 'browser' || found?.by !== 'browser')
      rememberBreak(reason ? { reason, by, found_at: new Date().toISOString() } : undefined);
    return finding;
  }

  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />}>
      <PageBody width="reading">
        <TreeProgress />
        <CheckPanel
          title="In this browser"
          variant="primary"
          startLabel="Verify in this browser"
          proves="Every record matches its hash and follows the one before, and none that this browser verified earlier has been changed or cut off. It takes on the server’s word only this page’s own code, and that the columns which the audit filters read agree with the records."
          doesNotProve="That a record was true when it was written, or that records newer than the remembered checkpoint were not rewritten together."
          check={useCheck(async (watch) => keep('browser', await verifyHere(remembered, watch)))}
        />
        <CheckPanel
          title="On the server"
          startLabel="Verify on the server"
          proves="No record in the database was edited, removed from the middle or put out of order. Nothing is downloaded."
          doesNotProve="Anything, if the server itself is dishonest: this is its own word."
          check={useCheck(async (watch) => keep('server', await verifyOnServer(remembered, watch)))}
        />
        <CheckPanel
          title="Stored contents"
          startLabel="Compare the contents"
          proves="Every stored card, packet, row, decision, paper and claim is the one whose hash its record holds, and no decision was put in without a record."
          doesNotProve="Anything, if the server itself is dishonest. A case’s proof shows the same to someone who does not trust it."
          check={useCheck((watch) => verifyOnServer(remembered, watch, true))}
        />
        <Checkpoints />
        <FileCheck />
      </PageBody>
      {record && (
        <RecordDialog
          position={record}
          onGo={(next) => void navigate({ search: { record: next }, replace: true })}
        />
      )}
    </Page>
  );
}
