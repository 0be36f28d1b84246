/** The one rule that the players ask to waive needs two people, so waiving it does. */
export const WAIVED_RULE = { rule: 'default/large-writes', approvals: 2 };

/**
 * Works out from the ledger alone who wrote and who approved each thing. Gives a function that takes the next
 * record and, if it put something into effect, says how many approved it besides its authors, and how many had to.
 */
export function approvalsFromLedger() {
  const things = new Map();
  function thing(id) {
    if (!things.has(id)) things.set(id, { authors: new Set(), approvers: new Set(), needs: 1 });
    return things.get(id);
  }
  function write(id, author, carriesOn) {
    for (const each of [author, ...(carriesOn ? thing(carriesOn).authors : [])]) thing(id).authors.add(each);
  }
  function takeEffect(what, id) {
    const { authors, approvers, needs } = thing(id);
    return { what, id, needs, others: [...approvers].filter((each) => !authors.has(each)).length };
  }

  return ({ kind, target, actor, action, lineage, counts, hashes, versions }) => {
    const { id } = target;
    const approve = (what = id) => thing(what).approvers.add(actor.id);
    const draft = `${id} version ${versions.artefact}`;
    const text = `${draft} ${hashes.artefact}`;

    if (kind === 'gate.opened') {
      write(id, actor.id, lineage.supersedes);
      thing(id).needs = counts.approvals_required;
    } else if (kind === 'gate.decided' && action.requested === 'approve') {
      // A stand-in's approval is that of the person who is away, unless that team had nobody left.
      const { authors, approvers, places = new Set() } = thing(id);
      const names = [actor.id, lineage.stands_in_for].filter(Boolean);
      const isDouble = names.some(
        (name) =>
          authors.has(name) || approvers.has(name) || (places.has(name) && lineage.reach !== 'anyone'),
      );
      thing(id).places = new Set([...places, ...names]);
      if (!isDouble) approve();
      if (action.actual === 'approved') return takeEffect('gate', id);
    } else if (kind === 'knowledge.proposed') {
      write(id, lineage.author_id, lineage.supersedes);
    } else if (kind === 'knowledge.decided' && action.actual === 'accepted') {
      approve();
      return takeEffect('proposal', id);
    } else if (kind === 'studio.drafted' && action.actual === 'save') {
      write(draft, actor.id);
    } else if (kind === 'studio.approved' && action.actual === 'approved') {
      approve(text);
    } else if (kind === 'studio.published' && action.actual === 'publish') {
      thing(text).authors = thing(draft).authors;
      return takeEffect('draft', text);
    } else if (target.type === 'exception' && action.actual === 'request') {
      write(id, actor.id);
      if (lineage.rule === WAIVED_RULE.rule) thing(id).needs = WAIVED_RULE.approvals;
    } else if (target.type === 'exception' && action.requested === 'approve') {
      approve();
      if (action.actual === 'approve') return takeEffect('exception', id);
    } else if (kind === 'handover.requested') {
      write(id, actor.id);
    } else if (kind === 'handover.answered' && action.requested === 'accept') {
      approve();
      return takeEffect('handover', id);
    }
    return undefined;
  };
}
