import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { USUAL_READERS } from './store/engine.ts';

const PREFIX = 'COUNTERSIGN_';
const MOST_SESSION_HOURS = 720;

const text = z.string().optional();
const amount = (most = Infinity): z.ZodCoercedNumber =>
  z.coerce
    .number(`must be a number above 0${most < Infinity ? ` and at most ${most}` : ''}`)
    .positive()
    .max(most);
const count = z.coerce.number('must be a whole number above 0').int().positive();
const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const groupsOf = (role: string): typeof text =>
  text.describe(`the provider's groups that give the ${role} role`);

/** Every variable that the server reads, without its prefix. The table in docs/operations.md is made from this. */
export const VARIABLES = z.object({
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of: ${LOG_LEVELS.join(', ')}`))
    .default('warn')
    .describe(`one of ${LOG_LEVELS.map((level) => `\`${level}\``).join(', ')}`),
  TRUST_PROXY: text.describe('addresses or CIDR ranges, with commas, whose `X-Forwarded-*` headers count'),
  RATE_LIMIT: count.default(30_000).describe('API requests a minute for each caller, on each server'),
  DATABASE_READERS: z.coerce
    .number('must be a whole number above 1')
    .int()
    .min(2)
    .default(USUAL_READERS)
    .describe('the most connections on which a server reads from a PostgreSQL store; it opens two more'),
  WORKER_THREADS: count
    .optional()
    .describe('threads for [large requests](api.md#limits); without it 2 to 4, by cores'),
  WORKER_QUEUE: count
    .default(64)
    .describe('requests that may wait for a thread, and large files that may wait for their turn'),
  WORKER_SECONDS: amount().default(60).describe('how long a thread may work on one step of a request'),
  WRITE_SILENCE_MS: amount()
    .default(6000)
    .describe(
      'how long a running write may lack a heartbeat before it is [recovered](stops.md#the-point-of-no-return)',
    ),
  SIGNING_KEY_FILE: text.describe(
    'the [key that signs checkpoints](ledger.md#look-after-the-signing-key), if it is not in the data folder',
  ),
  CHECKPOINT_MINUTES: amount()
    .default(60)
    .describe(
      'how often a ledger that has grown gets a [signed checkpoint](ledger.md#watch-it-from-another-machine)',
    ),
  WEBHOOK_HOSTS: text.describe(
    'the only host names, with commas, to which [webhooks](notifications.md#send-webhooks) may go',
  ),
  SMTP_URL: z
    .string()
    .regex(/^smtps?:\/\/\S+$/i, 'must be a URL such as smtps://user:password@mail.example.com')
    .optional()
    .describe(
      'the [mail server](notifications.md#send-mail), as an `smtp://` or `smtps://` URL; without it no mail is sent',
    ),
  MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]*\S@\S[^\r\n]*$/, 'must be an address such as countersign@example.com')
    .optional()
    .describe('the sender of every mail; required with a mail server'),
  MAIL_DAILY_HOUR: z.coerce
    .number('must be a whole number from 0 to 23')
    .int()
    .min(0)
    .max(23)
    .default(7)
    .describe('the hour, in UTC, from which daily mail is sent'),
  MODEL_URL: text.describe(
    'the base URL of [the model](runner.md#choose-a-model), such as `http://127.0.0.1:8080/v1`',
  ),
  MODEL: text.describe("the model's name, unless a profile names its own"),
  MODEL_API: z
    .enum(['openai', 'anthropic'], 'must be openai or anthropic')
    .optional()
    .describe(
      "the protocol of that URL: `openai`, or `anthropic`, which is the default for Anthropic's own host",
    ),
  MODEL_KEY: text.describe("the model's API key, if there is one"),
  MODEL_TIMEOUT_S: amount().default(120).describe('how long to wait for one answer of the model'),
  SESSION_HOURS: amount(MOST_SESSION_HOURS)
    .default(12)
    .describe(`how long a [sign-in](people.md) lasts, up to ${MOST_SESSION_HOURS}`),
  OIDC_ISSUER: text.describe(
    'the `https://` address of an [OpenID Connect provider](people.md#sign-in-with-openid-connect); `http://` only on loopback',
  ),
  OIDC_CLIENT_ID: text.describe('required with an issuer'),
  OIDC_CLIENT_SECRET: text.describe('leave it out for a public client'),
  OIDC_ADMIN_GROUPS: groupsOf('admin'),
  OIDC_APPROVER_GROUPS: groupsOf('approver'),
  OIDC_ENGINEER_GROUPS: groupsOf('engineer'),
  OIDC_AUDITOR_GROUPS: groupsOf('auditor'),
  OIDC_GROUPS_CLAIM: z
    .string()
    .default('groups')
    .describe('the claim that lists groups, in the ID token or else in userinfo'),
  OIDC_SCOPES: text.describe('without it `openid profile email`, and `groups` if the provider lists it'),
  OIDC_NAME: z.string().default('single sign-on').describe("the provider's name on the sign-in page"),
});

export type Settings = z.infer<typeof VARIABLES> & { WORKER_THREADS: number };

/** A blank variable counts as unset. Throws with the name of each that cannot be used. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const given = Object.keys(VARIABLES.shape).map((name) => [name, env[PREFIX + name]?.trim() || undefined]);
  const { data, error } = VARIABLES.safeParse(Object.fromEntries(given));
  if (error)
    throw new Error(
      error.issues.map(({ path, message }) => `${PREFIX}${String(path[0])} ${message}.`).join(' '),
    );
  if (data.SMTP_URL && !data.MAIL_FROM)
    throw new Error(`${PREFIX}MAIL_FROM is required with ${PREFIX}SMTP_URL.`);
  // At least two, so that one is free while the other has a large file.
  return {
    ...data,
    WORKER_THREADS: data.WORKER_THREADS ?? Math.max(2, Math.min(4, availableParallelism() - 1)),
  };
}
