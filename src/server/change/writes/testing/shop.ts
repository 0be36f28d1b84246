import { join, resolve } from 'node:path';
import Database from 'better-sqlite3';

/** Makes a database of products, and gives the settings of a connector to it. */
export function createShop(folder, products) {
  const address = resolve(join(folder, 'shop.db'));
  const database = new Database(address);
  database.exec(`
    create table products (id integer primary key, name text, status text, stock integer, price real, options text);
    with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${products + 1})
    insert into products
    select n, 'Oak shelf ' || n, 'listed', n * 7 % 300, 10 + n * 37 % 9000 / 100.0, '{"gift":false,"size":' || n || '}'
    from numbers`);
  database.close();
  return { title: 'Shop', kind: 'sqlite', address, timeout_ms: 60_000 };
}

/** Raises the first prices by a tenth, but for one that it multiplies by 11. The shop has one product more. */
export const priceRise = (products, slipped) => ({
  title: 'Raise prices by a tenth',
  why: 'The supplier’s prices have risen.',
  connector: 'shop',
  sql: `update products set price = round(price * case id when ${slipped} then 11 else 1.1 end, 2) where id <= ${products}`,
});
