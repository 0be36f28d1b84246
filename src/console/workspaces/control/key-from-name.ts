import { idFromName } from '#core/access/register-rules.ts';

/** The id of a team, a module or a connector must begin with a letter. Empty when the name has no Latin one. */
export const keyFromName = (name: string): string => idFromName(name).replace(/^[^a-z]+/, '');
