const DAY = 86_400_000;
export const TODAY = '2026-03-02';

const FIRST = [
  'Ann',
  'José',
  'Zoë',
  'Priya',
  'Søren',
  'Işıl',
  'Łukasz',
  'Tom',
  'Niamh',
  'Kwame',
  'Thảo',
  'Ben',
];
const LAST = ['Grant', 'O’Neil', 'Müller', 'Nair', 'Yıldız', 'Okafor', 'Nguyễn', 'Reid', 'van Dijk', 'Shah'];
const OTHER_SCRIPTS = [
  'Ольга Серова',
  '山田 太郎',
  'Νίκος Παππάς',
  'علی\u200Cرضا کریمی',
  'דנה לוי',
  '김민준',
];
const MAILBOXES = ['ann', 'jose', 'zoe', 'priya', 'soren', 'tom', 'niamh', 'kwame', 'ben', 'marta'];
const DOMAINS = ['example.com', 'example.org', 'mail.example', 'post.example'];
const GOODS = ['Oak shelf', 'Café table', 'Wool throw', 'Tシャツ', 'Filter 5μm', 'Desk lamp', 'Tea towel'];
const REMARKS = [
  'Called back, and all is well 👍🏽',
  'Asked for a copy by post.',
  'Family cover 👨‍👩‍👧 confirmed ❤️',
  'Merci\u00A0! Livraison prévue lundi.',
  'Клиент просит счёт в PDF.',
  'Left a message.\nWill try again on Friday.\n',
];

export const money = (amount) => Number(amount).toFixed(2);
export const addDays = (day, days) => new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

/** Untidy but ordinary values, the same for the same seed. */
export function valuesFrom(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return ((state ^ (state >>> 15)) >>> 0) / 2 ** 32;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  const oneOf = (items) => items[int(0, items.length - 1)];
  const bell = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const day = (from, to) => addDays(TODAY, int(from, to));
  return {
    int,
    oneOf,
    day,
    chance: (share) => next() < share,
    /** Amounts have a long tail, as real ones do. */
    amount: (typical, spread = 0.6) => money(typical * Math.exp(bell() * spread)),
    moment: (from, to) => `${day(from, to)} ${int(10, 19)}:${int(10, 59)}:${int(10, 59)}+00`,
    name: () => (next() < 0.1 ? oneOf(OTHER_SCRIPTS) : `${oneOf(FIRST)} ${oneOf(LAST)}`),
    email: (domain = oneOf(DOMAINS)) => `${oneOf(MAILBOXES)}${int(1, 9999)}@${domain}`,
    phone: () => `07700900${int(100, 999)}`,
    goods: () => `${oneOf(GOODS)} ${int(1, 99)}`,
    remark: () => oneOf(REMARKS),
    country: () => (next() < 0.9 ? 'GB' : oneOf(['IE', 'FR', 'DE'])),
  };
}
