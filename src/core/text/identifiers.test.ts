import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findIdentifiers } from './identifiers.ts';

const IDENTIFIERS = [
  ['email', 'dana.whitlock@example.com'],
  ['email', "Dana.O'Neil+claims@Mail.Example.CO.UK"],
  ['email', 'zoë@bücher.example'],
  ['email', '07700900123@example.com'],
  ['email', 'dana%40example.com'],
  ['email', 'dana&#64;example.com'],
  ['email', '用户@例子.公司'],
  ['phone', '+44 20 7946 0018'],
  ['phone', '202–555–0143'],
  ['phone', '０９０－１２３４－５６７８'],
  ['phone', '+44 (0)20 7946 0018'],
  ['phone', '+447700900123'],
  ['phone', '+1 (202) 555-0143'],
  ['phone', '0044 20 7946 0018'],
  ['phone', '020 7946 0018'],
  ['phone', '(020) 7946 0018'],
  ['phone', '07700900123'],
  ['phone', '07700\u00a0900123'],
  ['phone', '01.99.00.12.34'],
  ['phone', '(202) 555-0143'],
  ['phone', '1-202-555-0143'],
  ['account', 'GB82 WEST 1234 5698 7654 32'],
  ['account', 'gb82west12345698765432'],
  ['account', 'DE89370400440532013000'],
  ['account', 'BE68 5390 0754 7034'],
  ['account', '4111 1111 1111 1111'],
  ['account', '3782-822463-10005'],
  ['account', '20-45-77 31926819'],
];

const found = (text) => findIdentifiers(text).map(({ kind, value }) => [kind, value]);

it.each(IDENTIFIERS)('finds the %s %s, and nothing around it', (kind, value) => {
  for (const text of [value, `Use ${value}.`, `"${value}", then`, `<${value}>`, `${value} from 9 to 5`]) {
    expect(found(text)).toEqual([[kind, value]]);
  }
});

it.each([
  ['My account number is 31926819.', 'account', '31926819'],
  ['ACCT #3192-6819', 'account', '3192-6819'],
  ['sort code 20-45-77', 'account', '20-45-77'],
  ['Call me on 7946 0018', 'phone', '7946 0018'],
  ['tel:2025550143', 'phone', '2025550143'],
  ['customer_phone: 2025550143', 'phone', '2025550143'],
  ['{"homePhone": "2025550143"}', 'phone', '2025550143'],
  ["'phone' => '2025550143'", 'phone', '2025550143'],
  ['<phone>2025550143</phone>', 'phone', '2025550143'],
  ['**Phone:** 2025550143', 'phone', '2025550143'],
  ['phone\n2025550143.0', 'phone', '2025550143.0'],
  ['Mobile 012345678905', 'phone', '012345678905'],
  ['To order 020 7946 0018', 'phone', '020 7946 0018'],
  ['電話は090-1234-5678です', 'phone', '090-1234-5678'],
  ['请发邮件到dana@example.com谢谢', 'email', 'dana@example.com'],
  ['dana@example.com:yes/no', 'email', 'dana@example.com'],
])('knows from its label what is in %j', (text, kind, value) => {
  expect(found(text)).toEqual([[kind, value]]);
});

it.each([
  'POL-10432 and POL-0123456789',
  '2026-03-01, 01/03/2026 and 01.03.2026',
  '01-03-2026 10:14',
  'the call on 2026-03-01 and the call at 01.03.2026 14',
  '2026-03-01T10:14:07.012345678901+01:00',
  '09:00-17:30',
  '£1,250,000.00, 1 250 000.00 and +12500000.00',
  'account 125000.00',
  'version 4.18.2, build 10.0.19045.3803 and ajv@8.20.0',
  '192.168.100.200',
  'logo@2x.png',
  '01234567-8901-4234-8567-012345678901',
  'row 9007199254740993 at 1772360047120',
  '4111 1111 1111 1112',
  'GB83WEST12345698765432',
  'Order number 0123456789, invoice #0123456780 and {"order_id": "0123456781"}',
  'barcode 0012345678901',
  '012345678905, 0012345678905 and 00123456789012',
  'git@example.com:team/app.git and ssh://git@example.com/team/app',
  'deploy@host.example.com:/srv/app and forge@example.com:team/app.git',
])('finds nothing in %j', (text) => {
  expect(found(text)).toEqual([]);
});

it.each([
  ['commas', 'id,name,phone,order\n1234567,"Lee, Ann",2025550143,0123456789\n7654321,Bo,"7946 0018",'],
  ['a title', 'Export, May\r\n\r\nName;Phone (home);Sum\r\nAnn; 2025550143;1,5\r\n\r\nBo;7946 0018;1250000'],
  ['a cell of two lines', 'note\tMobile No.\n"one\ntwo"\t2025550143\nmobile\t\n\t7946 0018'],
  ['one column', 'phone\n2025550143\nn/a\n7946 0018'],
  ['Markdown', '| Who | Tel |\n|---|---|\n| A | 2025550143 |\n| B | 7946 0018 |\n\n# Sums\n| A | 1250000 |'],
])('knows a column from its heading, in a table with %s', (_, text) => {
  expect(found(text)).toEqual([
    ['phone', '2025550143'],
    ['phone', '7946 0018'],
  ]);
});

it.each([
  ['workPhone2', '2025550143', ['phone']],
  ['account_number', '31926819', ['account']],
  ['account_balance', '31926819', []],
  ['phone_verified_at', '1772360047', []],
  ['orderNo', '0123456789', []],
])('reads a value under the key %s', (key, text, kinds) => {
  expect(findIdentifiers(text, key).map(({ kind }) => kind)).toEqual(kinds);
});

it('finds nothing in hashes and ids', () => {
  const hash = fc.nat().map((seed) => createHash('sha256').update(String(seed)).digest('hex'));
  const token = fc.oneof(
    hash,
    hash.map((hex) => hex.slice(0, 32)),
    fc.uuid(),
  );
  fc.assert(
    fc.property(token, (text) => findIdentifiers(`id ${text}.`).length === 0),
    { numRuns: 2000 },
  );
});

it('finds every one of a list, in order and with its offsets', () => {
  const lists = fc.array(fc.constantFrom(...IDENTIFIERS), { maxLength: 6 });
  fc.assert(
    fc.property(lists, fc.constantFrom(', ', ',', '\r\n', ' or ', ' 🙂 '), (list, separator) => {
      const text = list.map(([, value]) => value).join(separator);
      expect(findIdentifiers(text).map(({ kind, start, end }) => [kind, text.slice(start, end)])).toEqual(
        list,
      );
    }),
  );
});
