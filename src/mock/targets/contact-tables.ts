import type Database from 'better-sqlite3';

/** As in an ordinary application: foreign keys that act, an audit trigger and a clock column. */
const SCHEMA = `
  create table contacts (
    id integer primary key, name text not null, email text, broker text,
    updated_at text not null default current_timestamp);
  create table addresses (
    id integer primary key, contact_id integer not null references contacts on delete cascade,
    kind text not null, line text not null, postcode text not null);
  create table policy_contacts (
    policy_id integer not null references policies on delete cascade,
    contact_id integer not null references contacts on delete cascade,
    role text not null, primary key (policy_id, contact_id));
  create table calls (
    id integer primary key, contact_id integer references contacts on delete set null,
    made_on text not null, summary text not null);
  create table audit_log (
    id integer primary key, at text not null default current_timestamp,
    action text not null, contact_id integer not null, name text not null)`;

const TRIGGERS = `
  create trigger contacts_changed after update of name, email, broker on contacts begin
    update contacts set updated_at = current_timestamp where id = new.id;
    insert into audit_log (action, contact_id, name) values ('update', new.id, new.name);
  end;
  create trigger contacts_deleted after delete on contacts begin
    insert into audit_log (action, contact_id, name) values ('delete', old.id, old.name);
  end`;

/** The audit log is not among them: the connector sees what a trigger adds there, and may not touch it. */
export const CONTACT_TABLES = ['contacts', 'addresses', 'policy_contacts', 'calls'];

/** A second record of Sofia Marin, which a broker's import made. */
export const DUPLICATE_CONTACT = 513;

const ROWS = `
  insert into contacts
    select 500 + row_number() over (order by min(id)), holder,
      lower(replace(holder, ' ', '.')) || iif(min(id) % 3 = 0, '@quayside.example', '@post.example'),
      iif(min(id) % 3 = 0, 'Quayside Brokers', null), '2026-03-02 09:15:00'
    from policies group by holder;
  insert into addresses (contact_id, kind, line, postcode)
    select id, 'home', (id - 490) || ' Chandlers Walk', 'HB' || (id % 4 + 1) || ' 2LN' from contacts;
  insert into policy_contacts select p.id, c.id, 'holder' from policies p join contacts c on c.name = p.holder;

  insert or replace into contacts values (${DUPLICATE_CONTACT}, 'Sofia Marín', 's.marin@post.example', null, '2026-09-14 02:00:11');
  insert into addresses (contact_id, kind, line, postcode) values
    (${DUPLICATE_CONTACT}, 'home', '14 Chandlers Walk', 'HB1 2LN'), (${DUPLICATE_CONTACT}, 'post', 'PO Box 88', 'HB1 9AA');
  insert into policy_contacts select id, ${DUPLICATE_CONTACT}, 'payer' from policies where holder = 'Sofia Marin' limit 3;
  insert into calls (contact_id, made_on, summary) values
    (${DUPLICATE_CONTACT}, '2026-10-06', 'Asked why she gets every letter twice'),
    (502, '2026-10-19', 'Added a named driver')`;

export function ensureContactTables(database: Database.Database): void {
  if (database.prepare("select 1 from sqlite_schema where name = 'contacts'").get()) return;
  database.exec(SCHEMA).exec(ROWS).exec(TRIGGERS);
}
