import type { Agent, Gate, Packet } from '#sdk/index.ts';

/**
 * Waits on a gate as a careful agent would: asked for changes, it revises; past the deadline, it asks again.
 * Gives the gate that was finally approved or rejected.
 */
export async function negotiate(
  agent: Agent,
  opened: Gate,
  revise: (request: string, packet: Packet) => Packet,
): Promise<Gate> {
  let gate = await agent.waitForDecision(opened.id);
  while (gate.state !== 'approved' && gate.state !== 'rejected') {
    const request = gate.decisions.findLast(({ decision }) => decision === 'request_changes')?.reason;
    // Sent on a replay too, with the version that it had then, so that later commands keep their keys.
    const asItWas = { id: gate.id, row_version: gate.row_version - Number(gate.superseded_by !== null) };
    const revised = await agent.reviseGate(asItWas, request ? revise(request, gate.packet) : gate.packet);
    gate = await agent.waitForDecision(revised.id);
  }
  return gate;
}

/** A revision that any packet can take: it keeps the request on show, and says what the script did about it. */
export function noteRequest(request: string, packet: Packet): Packet {
  return { ...packet, conditions: [...((packet.conditions as string[] | undefined) ?? []), request] };
}

export async function reportRejection(agent: Agent, { case_id, decisions }: Gate): Promise<void> {
  const { by, reason } = decisions.at(-1) ?? {};
  const text = `${by?.name} rejected the proposal (“${reason}”), so I changed nothing.`;
  await agent.post(case_id, { kind: 'result', payload: { text, outcome: 'no_change' } });
}
