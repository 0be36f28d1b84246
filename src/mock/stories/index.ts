import type { Story } from '../story.ts';
import { story as certificateTimes } from './certificate-times.story.ts';
import { story as contacts } from './contacts.story.ts';
import { story as controls } from './controls.story.ts';
import { story as customerRequests } from './customer-requests.story.ts';
import { story as excessWording } from './excess-wording.story.ts';
import { story as floodExcess } from './flood-excess.story.ts';
import { story as gatewayKey } from './gateway-key.story.ts';
import { story as heldExcesses } from './held-excesses.story.ts';
import { story as knowledge } from './knowledge.story.ts';
import { story as leapDay } from './leap-day.story.ts';
import { story as ownWord } from './own-word.story.ts';
import { story as premiumFix } from './premium-fix.story.ts';
import { story as refutedClaim } from './refuted-claim.story.ts';
import { story as renewalDates } from './renewal-dates.story.ts';
import { story as renewalLetters } from './renewal-letters.story.ts';
import { story as routineWork } from './routine-work.story.ts';
import { story as runner } from './runner.story.ts';
import { story as studio } from './studio.story.ts';
import { story as verifiedWork } from './verified-work.story.ts';

/** A name keys the story's progress and its commands in stored data, so it never changes. */
const TOLD: Record<string, Story | Story[]> = {
  'certificate-times': certificateTimes,
  contacts,
  controls,
  'customer-requests': customerRequests,
  'excess-wording': excessWording,
  'flood-excess': floodExcess,
  'gateway-key': gatewayKey,
  'held-excesses': heldExcesses,
  knowledge,
  'leap-day': leapDay,
  'own-word': ownWord,
  'premium-fix': premiumFix,
  'refuted-claim': refutedClaim,
  'renewal-dates': renewalDates,
  'renewal-letters': renewalLetters,
  'routine-work': routineWork,
  runner,
  studio,
  'verified-work': verifiedWork,
};

/** A file may hold a list of stories, made from one pattern. */
export const STORIES = new Map(
  Object.entries(TOLD).flatMap(([name, told]): [string, Story][] =>
    Array.isArray(told) ? told.map((story, index) => [`${name}-${index}`, story]) : [[name, told]],
  ),
);
