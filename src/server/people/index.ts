// Who: accounts, sign-in, roles, and the register of agents.
import type { Feature } from '#server/platform/feature.ts';
import { feature as accounts } from './accounts/feature.ts';
import { feature as me } from './me/feature.ts';
import { feature as oidc } from './oidc/feature.ts';
import { feature as register } from './register/feature.ts';
import { feature as roles } from './roles/feature.ts';

export const people: Feature[] = [accounts, oidc, me, roles, register];

export { resetPassword } from './accounts/invitations.ts';
export { issueSetupLink } from './accounts/links.ts';
export { findPerson } from './accounts/people.ts';
export { actOnEntry } from './register/entries.ts';
export { readEntry } from './register/queries.ts';
export { isRegisteredModel, mayReach, registerTerms } from './register/reach.ts';
export { onRetirement } from './register/retirement.ts';
