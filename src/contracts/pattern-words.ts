const NAME = 'must start with a lower-case letter, and hold only lower-case letters, digits';
const DAY = 'must be a day, such as 2026-03-01';

/** What each pattern of the contracts and the API asks for. A test fails while one is missing. */
export const PATTERN_WORDS: Readonly<Record<string, string>> = {
  '\\S': 'must not be blank',
  '^\\S+$': 'must be one word, with no spaces',
  '^\\S{1,100}$': 'must be 1 to 100 characters, with no spaces',
  '^\\S{1,200}$': 'must be 1 to 200 characters, with no spaces',
  '^\\s*[^\\s@]+@[^\\s@]+\\s*$': 'must be an e-mail address, such as noor@example.com',
  '^\\d{4}-\\d\\d-\\d\\d$': DAY,
  '^2\\d{3}-\\d\\d-\\d\\d$': DAY,
  '^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])$': DAY,
  '^-?\\d+(\\.\\d+)?$': 'must be a number written with a point and no commas, such as 412.50',
  '^[A-Za-z0-9_-]+$': 'must be base64url: letters, digits, dashes and underscores',
  '^[A-Z]{3}$': 'must be three capital letters, such as EUR',
  '^[0-9a-f]{64}$': 'must be a SHA-256 hash: 64 digits and lower-case letters from a to f',
  '^[0-9a-f]{7,64}$': 'must be a commit id: 7 to 64 digits and lower-case letters from a to f',
  '^[a-z][a-z0-9_]*$': `${NAME} and underscores`,
  '^[a-z][a-z0-9_]{0,62}$': `${NAME} and underscores, 63 at most`,
  '^[a-z][a-z0-9_-]*$': `${NAME}, dashes and underscores`,
  '^[a-z][a-z0-9_-]{0,62}$': `${NAME}, dashes and underscores, 63 at most`,
  '^[a-z0-9][a-z0-9-]{1,62}$': 'must be 2 to 63 lower-case letters, digits and dashes, with no dash first',
  '^[A-Z][A-Z0-9_-]*$':
    'must start with a capital letter, and hold only capitals, digits, dashes and underscores',
  '^[A-Za-z][\\w-]{0,60}$':
    'must start with a letter, and hold only letters, digits, dashes and underscores, 61 at most',
  '^[\\w.-]+$': 'must hold only letters, digits, dots, dashes and underscores',
  '^COUNTERSIGN_CONNECTOR_[A-Z0-9_]{1,60}$':
    'must start with COUNTERSIGN_CONNECTOR_, and go on with up to 60 capital letters, digits and underscores',
  '^[a-z0-9-]+(/[a-z0-9-]+)*$': 'must be lower-case names between slashes, such as support/experience',
  '\\S\\.\\S': 'must be a table and a column with a dot between them, such as policies.holder',
  '^/': 'must start with a slash',
  '^/[^\\s#\\\\]*$': 'must be a path that starts with a slash, with no space, backslash or number sign',
  '^(/([^~/]|~[01])*)*$': 'must be empty, or name a field with a slash before each step, such as /total/net',
  '^(/([^~/]|~[01])+)+$': 'must name a field with a slash before each step, such as /total/net',
  '^[^\\u0000-\\u001f]{1,63}$': 'must be a name of 1 to 63 characters, on one line',
  '^[^.\\u0000-\\u001f]{1,63}(\\.[^.\\u0000-\\u001f]{1,63})?$':
    'must be the name of a table, or of a schema and a table with a dot between them',
};
