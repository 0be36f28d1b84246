// Who: accounts, sign-in, roles, teams, mail, and the register of agents.
import type { Feature } from '#server/platform/feature.ts';
import { feature as accounts } from './accounts/feature.ts';
import { feature as mail } from './mail/feature.ts';
import { feature as me } from './me/feature.ts';
import { feature as oidc } from './oidc/feature.ts';
import { feature as register } from './register/feature.ts';
import { feature as roles } from './roles/feature.ts';
import { feature as teams } from './teams/feature.ts';

export const people: Feature[] = [accounts, oidc, me, roles, teams, mail, register];

export { resetPassword } from './accounts/invitations.ts';
export { issueSetupLink } from './accounts/links.ts';
export { findPerson, normalEmail, addPerson, type PersonRow } from './accounts/people.ts';
export { mailStatus } from './mail/queue.ts';
export { type Recipient, type Reminder } from './mail/reminders.ts';
export { addEntry, actOnEntry, editEntry } from './register/entries.ts';
export { readEntry, entriesInUse } from './register/queries.ts';
export { isRegisteredModel, mayReach, registerTerms } from './register/reach.ts';
export { onRetirement } from './register/retirement.ts';
export { owningTeams, teamLinksOf, everyTeam, isTeamRemoval, readRoster } from './teams/roster.ts';
export { putTeam } from './teams/teams.ts';
