const latin1 = (text) => Buffer.from(text, 'latin1');
const mail = (encoding, body) =>
  Buffer.from(`Subject: Hello\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n${body}\r\n`);

export const UNSEARCHABLE_FILES = [
  ['old.eml', latin1('From: Zoë <ann@example.org>\r\n\r\nCafé')],
  ['page.html', latin1('<p>Café: ann@example.org</p>')],
  ['dump.sql', latin1("insert into t values ('Zoë', 'ann@example.org');")],
  // These two begin with the signatures of a picture and of a program.
  ['fleet.csv', latin1('GIF;café\r\nann@example.org;1\r\n')],
  ['codes.csv', latin1('MZ;café\r\nann@example.org;1\r\n')],
  ['wide.xml', Buffer.from('\uFEFF<?xml version="1.0"?><to>ann@example.org</to>', 'utf16le')],
  ['wide.txt', Buffer.from('ann@example.org', 'utf16le')],
  ['packed.eml', mail('BASE64', btoa('Write to ann@example.org'))],
  ['wrapped.eml', mail('quoted-printable', 'Write to ann@exa=\r\nmple.org')],
  ['book.xls', Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504)])],
  ['letter.pdf', Buffer.from('%PDF-1.4\n(ann@example.org)\n%%EOF')],
  ['everyone.csv', Buffer.from(Array.from({ length: 2001 }, (_, at) => `ann${at}@example.org`).join('\n'))],
];

export const UNTIDY_JSON = [
  ['comment.json', '{\n  // Why\n  "a": 1\n}\n'],
  ['long-id.json', '{"id": 1234567890123456789}'],
  ['long-sum.json', '{"sum": 12345678901234567.89}'],
  ['twice.json', '{"a":1,"a":2}'],
];
