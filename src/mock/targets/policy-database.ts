import Database from 'better-sqlite3';
import { ensureContactTables } from './contact-tables.ts';

const SCHEMA = `
  create table policies (
    id integer primary key, number text not null unique, holder text not null, product text not null,
    status text not null, premium text not null, renews_on text);
  create table covers (
    id integer primary key, policy_id integer not null references policies (id), name text not null,
    sum_insured text, excess text not null)`;

const HOLDERS = [
  'Imani Clarke',
  'Owen Pritchard',
  'Wharf Lane Bakery',
  'Sofia Marin',
  'Hugh Abernethy',
  'Leila Haddad',
  'Copper Row Joinery',
  'Noor Rahman',
  'Peter Novak',
  'Eilidh Munro',
  'Tern Couriers',
  'Grace Oyelaran',
];
const PRODUCTS = [
  {
    product: 'home',
    covers: [
      ['Buildings', '350000.00', '250.00'],
      ['Escape of water', '25000.00', '350.00'],
    ],
  },
  {
    product: 'motor',
    covers: [
      ['Own damage', '18500.00', '300.00'],
      ['Windscreen', null, '75.00'],
    ],
  },
  {
    product: 'fleet',
    covers: [
      ['Third party', '5000000.00', '500.00'],
      ['Windscreen', null, '75.00'],
    ],
  },
];
const FIRST_POLICY = 1001;
const POLICY_COUNT = 60;

/** The renewal import moved the decimal point of these three. */
export const OVERCHARGED = { ids: [1040, 1043, 1046], wrong: '4125.00', right: '412.50' };

/** Policy 1001 has covers 10011 and 10012, and so on. */
function fill(database: Database.Database): void {
  const addPolicy = database.prepare('insert into policies values (?, ?, ?, ?, ?, ?, ?)');
  const addCover = database.prepare('insert into covers values (?, ?, ?, ?, ?)');
  for (let index = 0; index < POLICY_COUNT; index++) {
    const id = FIRST_POLICY + index;
    const { product = '', covers = [] } = PRODUCTS[index % PRODUCTS.length] ?? {};
    const premium = OVERCHARGED.ids.includes(id)
      ? OVERCHARGED.wrong
      : `${380 + ((index * 47) % 520)}.${index % 2 ? '50' : '00'}`;
    const renewsOn = `2027-${String((index % 12) + 1).padStart(2, '0')}-01`;
    addPolicy.run(
      id,
      `HM-${id}`,
      HOLDERS[(index * 5 + Math.floor(index / 12)) % HOLDERS.length],
      product,
      'active',
      premium,
      renewsOn,
    );
    for (const [position, cover] of covers.entries()) addCover.run(id * 10 + position + 1, id, ...cover);
  }
}

/** Makes Harbourline Mutual's policy database, unless the file already holds it. */
export function ensurePolicyDatabase(file: string): void {
  const database = new Database(file);
  database.pragma('journal_mode = WAL');
  database
    .transaction(() => {
      if (!database.prepare('select 1 from sqlite_schema').get()) fill(database.exec(SCHEMA));
      ensureContactTables(database);
    })
    .immediate();
  database.close();
}
