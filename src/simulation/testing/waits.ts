const ENGINEERS = ['engineer', 'lead'];
const APPROVERS = ['approver', 'approver2', 'lead'];
export const PEOPLE = ['engineer', 'lead', 'approver', 'approver2'];

/**
 * Works out from the ledger alone what waits for whom. A wait names the Inbox item, or what a notice is about.
 * It must be in the Inbox of each of its `readers` or, with `anyOne`, of at least one.
 */
export function waitsFromLedger() {
  const waits = new Map();
  const askers = new Map();
  const endAll = (isOver) => [...waits].forEach(([key, wait]) => isOver(wait) && waits.delete(key));
  const endNotices = (about) => endAll((wait) => wait.about === about);

  function ask(what, { target, actor, lineage }, holders, more = {}) {
    if (!askers.has(target.id)) askers.set(target.id, actor.id);
    const readers = holders.filter((id) => id !== askers.get(target.id));
    waits.set(target.id, { what, item: target.id, readers, caseId: lineage.case_id, ...more });
  }
  function approvedInPart({ target, actor }) {
    const wait = waits.get(target.id);
    waits.set(target.id, { ...wait, readers: wait.readers.filter((id) => id !== actor.id) });
  }
  function tell(what, { target, actor, lineage }, about = target.id) {
    const asker = askers.get(target.id);
    endNotices(about);
    if (PEOPLE.includes(asker) && asker !== actor.id)
      waits.set(`${about} ${asker}`, { what, about, readers: [asker], caseId: lineage.case_id });
  }
  function end(record, newsOf = {}) {
    waits.delete(record.target.id);
    const news = newsOf[record.action.actual];
    if (news) tell(news, record);
  }

  function followGate(record) {
    const { kind, action, lineage } = record;
    if (kind === 'gate.opened')
      ask(lineage.team_1 ? 'gate of a team' : 'gate', record, APPROVERS, { anyOne: 'team_1' in lineage });
    else if (action.actual === 'open') approvedInPart(record);
    else if (kind === 'gate.superseded' || lineage.gate_kind !== 'request') {
      end(record);
      endNotices(record.target.id);
    } else end(record, { rejected: 'refused gate', changes_requested: 'refused gate' });
  }

  function followWrite(record) {
    const { kind, target, actor, action, lineage } = record;
    if (!askers.has(target.id)) askers.set(target.id, actor.id);
    end(record);
    if (kind === 'write.reconciled' && action.actual === 'unknown') ask('unknown write', record, APPROVERS);
    if (lineage.reverts && /committed|rolled_back|refused/.test(kind))
      tell('decided revert', record, lineage.reverts);
  }

  function followHandover(record) {
    if (record.kind === 'message.posted') return;
    endNotices(record.target.id);
    if (record.kind === 'handover.requested' || record.action.actual === 'requested')
      ask('handover', record, ENGINEERS);
    else end(record, { rejected: 'ended handover', completed: 'ended handover' });
  }

  function followDraft(record) {
    const { kind, target, actor, action } = record;
    if (kind === 'studio.tried') return;
    if (action.actual === 'save') askers.set(target.id, actor.id);
    endNotices(target.id);
    end(record, { changes_requested: 'returned draft' });
    if (action.actual === 'passed') ask('draft', record, APPROVERS, { anyOne: true });
  }

  function followProposal(record) {
    if (record.kind === 'knowledge.decided') return end(record, { changes_requested: 'returned proposal' });
    if (record.lineage.supersedes) endNotices(record.lineage.supersedes);
    ask('proposal', record, APPROVERS, { anyOne: true });
  }

  /** A gate may move between two Inboxes while those are read, so it counts as a new wait. */
  function followRoster() {
    for (const [key, wait] of waits) if (wait.what === 'gate of a team') waits.set(key, { ...wait });
  }

  const FOLLOWERS = {
    team: followRoster,
    absence: followRoster,
    gate: followGate,
    write: followWrite,
    handover: followHandover,
    artefact: followDraft,
    proposal: followProposal,
    question: (record) =>
      record.kind === 'question.asked'
        ? ask('question', record, ENGINEERS)
        : end(record, { answered: 'answered question' }),
    batch({ kind, target, lineage }) {
      if (kind === 'batch.held')
        waits.set(lineage.write_id, { what: 'held write', item: target.id, readers: APPROVERS });
      else endAll(({ item }) => item === target.id);
    },
    exception(record) {
      if (record.action.actual === 'request') ask('exception', record, APPROVERS);
      else if (record.action.actual === 'approve_in_part') approvedInPart(record);
      else end(record);
    },
    request(record) {
      if (record.actor.id === 'customer') ask('customer message', record, ENGINEERS, { anyOne: true });
      else end(record);
    },
    case(record) {
      const { kind, target, actor, lineage } = record;
      if (kind === 'case.opened' && lineage.request_id)
        ask('request', { ...record, target: { id: lineage.request_id } }, ENGINEERS);
      if (kind !== 'case.closed' && kind !== 'case.cancelled') return;
      endAll(
        ({ about, caseId, readers, what }) =>
          about && caseId === target.id && (readers[0] === actor.id || what === 'ended handover'),
      );
    },
    notice: ({ target, actor }, subjects) => waits.delete(`${subjects.get(target.id)} ${actor.id}`),
  };

  return {
    /** `subjects` says what each notice that a player dismissed was about. */
    follow: (record, subjects) => FOLLOWERS[record.target.type]?.(record, subjects),
    current: () => [...waits.values()],
  };
}
