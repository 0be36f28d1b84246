import type { ExperienceEntry, KnowledgeContent } from '#generated/api.ts';

/** An experience entry, less what the story works out. */
export interface Lesson extends Pick<
  ExperienceEntry,
  'title' | 'systems' | 'mechanism' | 'fix_shape' | 'skill' | 'observed_version'
> {
  symptom: { verbatim: string; normalised: string };
}

export const RENEWAL_RUNBOOK: KnowledgeContent = {
  domain: 'support/runbooks',
  title: 'When the nightly renewal job fails',
  body: `The renewal job starts at 01:30 and renews every policy that ends in 21 days.

## First look

1. Read the last line of the job's log. It names the policy on which it stopped.
2. Count the policies that are due and have no renewal yet.
3. Check that the rating service answers.

## Recover

- Mend or set aside the policy that stopped the job.
- Run the job again for the whole night.
- Compare each new premium with its quote before any letter goes out.

## Afterwards

Tell the brokers whose renewals were late.`,
};

export const HANDBOOK: KnowledgeContent[] = [
  {
    domain: 'support/runbooks',
    title: 'Correcting a premium',
    body: `A premium is the sum of its covers. Never change one without the other.

| The policy is | Then |
|---|---|
| quoted | rate it again; no write is needed |
| in force | propose one write for the covers and the premium together |
| lapsed or cancelled | hand over to Finance, who issue a credit note |

Send money as a decimal string, such as \`"410.00"\`, and read the policy back before you claim the fix.`,
  },
  {
    domain: 'configuration/rating',
    title: 'How rating factors combine',
    body: `Factors multiply in a fixed order: **base rate**, area, risk, then discounts. Round once, at the end.

- A missing factor stops the quote. It is never taken as 1.
- A new factor needs a worked example for its lowest and its highest value.
- Policies in force keep the version that priced them until they renew.`,
  },
  {
    domain: 'configuration/products',
    title: 'Withdrawing a cover',
    body: `Close the cover to new business first, and let it fall away at each renewal.

Removing it from policies in force changes what customers have paid for, and needs Underwriting's agreement before any gate is opened.`,
  },
  {
    domain: 'development/conventions',
    title: 'Dates and cut-offs',
    body: `Cover starts and ends at **local** midnight. Store instants in UTC, and convert only at the edge.

\`\`\`sql
-- Policies that start on a local day
where starts_at >= :day_start_utc and starts_at < :next_day_start_utc
\`\`\`

Test every cut-off on both days on which the clocks change.`,
  },
];

export const COMMISSION_IMPORT: Lesson = {
  title: 'A retried import posts commission twice',
  symptom: {
    verbatim: 'Our statement total is higher than the lines that we sent you.',
    normalised: 'a broker statement exceeds its source file by one commission line',
  },
  systems: ['policy-db', 'commission-import'],
  mechanism: {
    layer: 'integration',
    text: 'The import retries a line after a time-out, although the first attempt was stored.',
  },
  fix_shape: {
    text: 'Reverse the later of the two lines. Never delete it: the statement has already been sent.',
  },
  skill: null,
  observed_version: '4.17.0',
};

export const SUSPENDED_MANDATE: Lesson = {
  title: 'A reinstated policy keeps its suspended mandate',
  symptom: {
    verbatim: 'The policy is back in force, but nothing has been collected for two months.',
    normalised: 'no instalments are collected after a policy is reinstated',
  },
  systems: ['policy-db', 'billing'],
  mechanism: {
    layer: 'code',
    text: 'Lapsing a policy suspends its mandate, and reinstating it does not resume the mandate.',
  },
  fix_shape: { text: 'Resume the mandate, and spread the missed instalments over those that remain.' },
  skill: null,
  observed_version: '4.18.2',
};
