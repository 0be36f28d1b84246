import { expect, it } from 'vitest';
import { startSigningServer } from '#server/oversight/proof/testing/proof-server.ts';
import { appendRecord } from '#server/platform/ledger.ts';
import { passkeyFor } from './testing/authenticator.ts';

it('takes only an approval that the approver’s own passkey signed for this gate, packet and decision', async () => {
  const { as, gated, approve, passkey, outcomeOf, cell, decide, reportOn, caseId } =
    await startSigningServer();
  const [{ write, gate }, other] = [await gated(), await gated('DELETE FROM covers WHERE id = 10011')];
  const admins = passkeyFor(as('admin'), 'admin');
  await admins.enrol();
  expect([gate.needs_passkey, (await approve(gate)).body.code]).toEqual([true, 'passkey_needed']);
  for (const assertion of [
    await passkey.sign(other.gate),
    await passkey.sign({ ...gate, artefact_hash: other.gate.artefact_hash }),
    await passkey.sign(gate, 'reject'),
    await passkey.sign(gate, 'approve', { flags: 1 }),
    await passkey.sign(gate, 'approve', { origin: 'https://elsewhere.example' }),
    await admins.sign(gate),
    await passkeyFor(as('approver'), 'approver').sign(gate),
  ])
    expect((await approve(gate, assertion)).body.code).toBe('bad_signature');

  const { row_version, artefact_hash } = gate;
  await as('approver').run(`/inbox/${gate.id}/decide`, {
    decision: 'approve',
    row_version,
    artefact_hash,
    assertion: await passkey.sign(gate),
  });
  expect([(await outcomeOf(write)).state, cell('policies', 'premium', 1040)]).toEqual([
    'committed',
    '412.50',
  ]);
  expect((await decide('approver', other.gate, 'reject', 'No')).body.state).toBe('rejected');

  // What it signed stays valid once it is gone.
  const [{ fingerprint }] = (await as('approver').read('/passkeys')).items;
  await as('admin').run('/control/roles/approver/reset-passkeys');
  expect((await reportOn(caseId)).story.map(({ text }) => text)).toContainEqual(
    expect.stringContaining(`signed that with the passkey ${fingerprint}`),
  );
});

it.each([
  ['with no record', false],
  ['with a well-formed record', true],
])(
  'runs nothing on an approval that was put into the store %s, and fails the proof',
  async (_, isRecorded) => {
    const { gated, inStore, services, outcomeOf, cell, reportOn, caseId, as } = await startSigningServer();
    const { write, gate } = await gated();
    const now = new Date().toISOString();
    const entry = {
      kind: 'gate.decided',
      target: { type: 'gate', id: gate.id },
      action: { requested: 'approve', actual: 'approved' },
      lineage: { case_id: caseId, gate_kind: 'write' },
      hashes: { artefact: gate.artefact_hash },
    };
    const { seq_no } = isRecorded
      ? await services.store.write((db) =>
          appendRecord({ db, now, actor: { id: 'approver', kind: 'person' } }, entry),
        )
      : { seq_no: 1 };
    await inStore(
      `insert into gate_decisions (gate_id, principal_id, seq_no, decision, at) values ('${gate.id}', 'approver', ${seq_no}, 'approve', '${now}')`,
      `update gates set state = 'approved', needs_passkey = 0 where id = '${gate.id}'`,
    );
    const fault = isRecorded
      ? { part: gate.id, reason: expect.stringMatching(/demands a passkey/) }
      : { reason: expect.stringMatching(/A decision of approver .* no record/) };
    expect(await reportOn(caseId)).toMatchObject({ ok: false, fault });

    await inStore(
      `insert into write_grants (write_id, packet_hash, source, approvals) values ('${write.id}', '${write.packet_hash}', 'gate', 1)`,
      `update writes set state = 'approved' where id = '${write.id}'`,
    );
    expect(await outcomeOf(write)).toMatchObject({
      state: 'refused',
      reason: expect.stringMatching(/none signed the approval/),
    });
    expect(cell('policies', 'premium', 1040)).toBe('4125.00');
    await inStore(`delete from gate_decisions where gate_id = '${gate.id}'`);
    expect((await reportOn(caseId)).ok).toBe(false);
    expect((await as('auditor').read('/control/ledger/verify')).ok).toBe(true);
  },
);

it('lends no signature to another write, and takes no passkey that the ledger does not know', async () => {
  const { gated, approve, passkey, inStore, outcomeOf, services, as } = await startSigningServer();
  const [signed, forged] = [await gated(), await gated('DELETE FROM covers WHERE id = 10011')];
  await approve(signed.gate, await passkey.sign(signed.gate));
  await inStore(
    `insert into write_grants (write_id, packet_hash, source, approvals) values ('${forged.write.id}', '${forged.write.packet_hash}', 'gate', 1)`,
    `update writes set state = 'approved', gate_id = '${signed.gate.id}' where id = '${forged.write.id}'`,
  );
  expect((await outcomeOf(forged.write)).state).toBe('refused');

  const intruders = passkeyFor(as('admin'), 'admin');
  await intruders.enrol();
  await services.store.write((db) => db.updateTable('passkeys').set({ principal_id: 'approver' }).execute());
  expect((await approve(forged.gate, await intruders.sign(forged.gate))).body.code).toBe('bad_signature');
});

it('needs each of two approvers to sign, and refuses an unsigned approval once policy has come to demand one', async () => {
  const { gated, approve, passkey, putRule, outcomeOf, as, caseId } = await startSigningServer({
    approvals: 2,
  });
  const { gate } = await gated();
  const half = (await approve(gate, await passkey.sign(gate))).body;
  expect([half.decisions[0].signed, (await approve(half, undefined, 'approver2')).body.code]).toEqual([
    true,
    'passkey_needed',
  ]);
  const waiver = {
    rule: 'default/only',
    scope: 'case',
    target: caseId,
    reason: 'Quick',
    expires_at: new Date(Date.now() + 600_000).toISOString(),
  };
  expect((await as('engineer').post('/control/exceptions', waiver)).status).toBe(422);

  await putRule('gate');
  const early = await gated();
  await putRule('gate', { passkey: true });
  await approve(early.gate);
  expect((await outcomeOf(early.write)).reason).toMatch(/Policy now asks for a passkey/);
});

it('changes a person’s passkeys only with one of them, or through another admin, who is seen to do it', async () => {
  const { as, passkey, gated, approve, records } = await startSigningServer();
  const second = passkeyFor(as('approver'), 'approver');
  expect((await second.enrol()).body.code).toBe('passkey_needed');
  expect((await second.enrol(second)).body.code).toBe('passkey_needed');
  const [first] = (await second.enrol(passkey)).body.items;
  const remove = async (signer, about) =>
    as('approver').post(`/passkeys/${first.id}/remove`, { assertion: await signer.agreeTo(about) });
  expect((await remove(second, second)).body.code).toBe('passkey_needed');
  expect((await remove(second, passkey)).body.items).toHaveLength(1);
  const { gate } = await gated();
  expect((await approve(gate, await passkey.sign(gate))).body.code).toBe('bad_signature');

  expect((await as('admin').post('/control/roles/admin/reset-passkeys')).body.code).toBe('own_account');
  await as('admin').run('/control/roles/approver/reset-passkeys');
  expect((await as('approver').read('/inbox')).items.map(({ title }) => title)).toContainEqual(
    expect.stringMatching(/removed your passkeys/),
  );
  expect((await passkeyFor(as('approver'), 'approver').enrol()).status).toBe(201);
  expect(
    (await records())
      .filter(({ target }) => target.type === 'passkey')
      .map(({ action }) => action.actual.split('_')[0]),
  ).toEqual(['enrol', 'enrol', 'remove', 'reset', 'enrol']);
});

it('lets no token enrol a passkey in a real installation, and says what is wrong with a broken one', async () => {
  const { as, services } = await startSigningServer();
  const junk = { name: 'X', credential_id: 'AA', client_data: 'AA', attestation: 'AA' };
  expect((await as('admin').post('/passkeys', junk)).body.code).toBe('bad_passkey');
  services.options.mock = false;
  expect((await passkeyFor(as('admin'), 'admin').enrol()).body.code).toBe('sign_in_needed');
});
