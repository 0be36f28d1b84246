// The inputs of the strain benchmark: text of a given size, the same on every run.
export const MIB = 1024 * 1024;

const PEOPLE = 1000;
const SYLLABLES = 'ka lo mi ne su ta ver pol ren ici um dor al bes tri on'.split(' ');

const scattered = (n) => Math.imul(n + 1, 2654435761) >>> 0;
const emailOf = (n) => `person${n}@example.org`;

/** One of 65,536 made-up words, the common ones more often. */
function wordOf(n) {
  const rank = Math.floor((scattered(n) / 2 ** 32) ** 3 * 65_536);
  return [...rank.toString(16)].map((digit) => SYLLABLES[parseInt(digit, 16)]).join('');
}

function filled(bytes, [head, tail], pieceOf) {
  const buffer = Buffer.alloc(Math.floor(bytes));
  let end = buffer.write(head);
  for (let n = 0; ; n++) {
    const piece = pieceOf(n);
    if (end + piece.length + tail.length > buffer.length) break;
    end += buffer.write(piece, end);
  }
  return buffer.subarray(0, end + buffer.write(tail, end));
}

/** Each input begins with this, which `stamped` then overwrites. */
const STAMP = 'xxxxxxxx';
const TEXT = [`${STAMP}\n`, ''];
const LIST = [`{"title":"${STAMP}","items":[`, '0]}'];

export const log = (bytes) =>
  filled(bytes, TEXT, (n) => {
    const at = new Date(1_780_000_000_000 + n * 137).toISOString();
    const who = n % 5 === 0 ? emailOf(n % (5 * PEOPLE)) : `user-${n % 9973}`;
    return `${at} INFO ${scattered(n).toString(16)} 10.0.${n % 250}.${n % 199} GET /orders/${n} 200 ${n % 900}ms ${who}\n`;
  });

export const prose = (bytes) => filled(bytes, TEXT, (n) => wordOf(n) + (n % 14 === 13 ? '.\n' : ' '));

export const nearAccounts = (bytes) => filled(bytes, TEXT, () => 'AB12 ');

export const jsonExport = (bytes) =>
  filled(bytes, LIST, (n) => {
    const note = `${wordOf(n)} ${wordOf(-n)}`;
    return `${JSON.stringify({ id: n, email: emailOf(n % PEOPLE), total: (n % 9000) / 4, placed: '2026-03-01', note })},`;
  });

export const zeros = (bytes) => filled(bytes, LIST, () => '0,');

export const gateOfNumbers = (bytes) =>
  filled(bytes, [`{"packet":${LIST[0]}`, `${LIST[1]}}`], (n) => `${n % 1000},`);

export const addresses = (count) =>
  Buffer.from(TEXT[0] + Array.from({ length: count }, (_, n) => emailOf(n)).join('\n'));

let stamps = 0;

/** The input in two pieces, with a beginning that no other has had, so that the server cannot have it already. */
export function stamped(input) {
  const end = input.indexOf(STAMP) + STAMP.length;
  const stamp = (stamps++).toString(36).padStart(STAMP.length, 'x');
  return [Buffer.from(input.toString('utf8', 0, end).replace(STAMP, stamp)), input.subarray(end)];
}
