import type { Agent } from '#sdk/index.ts';
import { writeApproved } from '../policy-edit.ts';
import { reportNoChange, seeThrough } from '../propose-write.ts';
import type { Story } from '../story.ts';
import { DUPLICATE_CONTACT } from '../targets/contact-tables.ts';

const connector = 'policy-db';

/** A mock that an earlier version set up does not list these tables, and goes without their stories. */
async function reachesContacts(agent: Agent): Promise<boolean> {
  return (await agent.schema(connector)).some(({ name }) => name === 'contacts');
}

/** Plain SQL under a clock column and an audit trigger. */
const brokerRenamed: Story = {
  startedHoursAgo: 52,
  async play(scene) {
    const agent = scene.as('support-agent');
    if (!(await reachesContacts(agent))) return;
    const { id } = await agent.openCase({
      module: 'support',
      title: 'Quayside Brokers has a new name and mail domain',
      owner_id: 'lead',
    });
    await agent.read(id, {
      connector,
      sql: "SELECT id, name, email FROM contacts WHERE broker = 'Quayside Brokers'",
    });
    await writeApproved(scene, agent, id, {
      title: "Move Quayside's contacts to Northquay",
      why: 'The broker has merged, and mail to its old domain bounces from next month.',
      connector,
      sql: `UPDATE contacts
SET broker = 'Northquay', email = replace(email, '@quayside.example', '@northquay.example')
WHERE broker = 'Quayside Brokers'`,
    });
    await agent.claim(id, {
      claimed_outcome: "Quayside's contacts now have Northquay's name and addresses.",
    });
  },
};

const REMOVAL = {
  title: 'Delete the second record of Sofia Marin',
  why: 'A broker import created her twice, so she gets every letter twice. The first record holds all her policies.',
  connector,
  sql: `DELETE FROM contacts WHERE id = ${DUPLICATE_CONTACT}`,
};

/** One short statement whose cascades reach three more tables. */
const duplicateContact: Story = {
  startedHoursAgo: 0.3,
  async play(scene) {
    const agent = scene.as('support-agent');
    if (!(await reachesContacts(agent))) return;
    const { id } = await agent.openCase({
      module: 'support',
      title: 'A policyholder gets every letter twice',
      owner_id: 'lead',
    });
    await agent.read(id, {
      connector,
      sql: "SELECT id, name, email, updated_at FROM contacts WHERE name LIKE 'Sofia%'",
    });
    await agent.post(id, { kind: 'finding', payload: { text: REMOVAL.why } });
    const proposed = await agent.proposeWrite(id, REMOVAL);

    scene.present();
    const write = await seeThrough(agent, proposed, REMOVAL);
    if (write.state !== 'committed' && write.state !== 'reverted') return reportNoChange(agent, write);
    await agent.claim(id, { claimed_outcome: 'Sofia Marin has one record, and will get each letter once.' });
  },
};

export const story: Story[] = [brokerRenamed, duplicateContact];
