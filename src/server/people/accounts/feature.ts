import { rememberConsoleUrl } from '#server/platform/auth/addresses.ts';
import type { Feature } from '#server/platform/feature.ts';
import { invitePerson, listAccounts, resetAccount } from './invitations.ts';
import { acceptAccountLink, readAccountLink } from './links.ts';
import { signOut } from './sessions.ts';
import { signIn } from './sign-in.ts';
import { migrations } from './tables.ts';

export const feature: Feature = {
  migrations,
  handlers: [signIn, signOut, readAccountLink, acceptAccountLink, listAccounts, invitePerson, resetAccount],
  start: rememberConsoleUrl,
};
