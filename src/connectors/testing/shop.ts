import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { freshDatabaseUrl } from '#testing/postgres.ts';

/** A shop with all that makes a real schema awkward. */
const SCHEMA = `
  CREATE TYPE order_state AS ENUM ('open', 'paid', 'shipped', 'cancelled');
  CREATE DOMAIN email AS text CHECK (VALUE LIKE '%@%');
  CREATE TABLE customers (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL, email email UNIQUE, tags text[] NOT NULL DEFAULT '{}',
    referred_by bigint REFERENCES customers ON DELETE SET NULL, last_seen_at timestamptz, photo bytea,
    created_at timestamptz NOT NULL DEFAULT now(), updated_at timestamptz NOT NULL DEFAULT now());
  COMMENT ON TABLE customers IS 'People who have an account';
  CREATE TABLE addresses (
    id serial PRIMARY KEY, customer_id bigint NOT NULL REFERENCES customers ON DELETE CASCADE, line text, place point);
  CREATE TABLE categories (id int PRIMARY KEY, parent_id int REFERENCES categories ON DELETE CASCADE, name text NOT NULL);
  CREATE TABLE products (
    sku text PRIMARY KEY, category_id int REFERENCES categories ON DELETE SET NULL, price numeric(10, 2) NOT NULL,
    gross numeric(10, 2) GENERATED ALWAYS AS (price * 1.2) STORED, details jsonb);
  CREATE TABLE stock (sku text PRIMARY KEY REFERENCES products ON UPDATE CASCADE ON DELETE CASCADE, on_hand int NOT NULL);
  CREATE TABLE coupons (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), code text NOT NULL, issued_on date NOT NULL DEFAULT current_date);
  CREATE TABLE orders (
    id bigserial PRIMARY KEY, customer_id bigint NOT NULL REFERENCES customers ON DELETE CASCADE,
    state order_state NOT NULL DEFAULT 'open', total numeric(10, 2) NOT NULL DEFAULT 0);
  CREATE TABLE order_lines (
    order_id bigint REFERENCES orders ON DELETE CASCADE, position int, sku text REFERENCES products ON UPDATE CASCADE,
    quantity int NOT NULL, PRIMARY KEY (order_id, position));
  CREATE TABLE reviews (id serial PRIMARY KEY, customer_id bigint REFERENCES customers ON DELETE SET NULL, stars int);
  CREATE TABLE payments (id int PRIMARY KEY, amount numeric(10, 2) NOT NULL);
  CREATE TABLE card_payments (last_digits text NOT NULL) INHERITS (payments);
  CREATE TABLE shipments (
    id int, region text, order_id bigint REFERENCES orders ON DELETE CASCADE, PRIMARY KEY (id, region)) PARTITION BY LIST (region);
  CREATE TABLE shipments_north PARTITION OF shipments FOR VALUES IN ('north');
  CREATE TABLE shipments_south PARTITION OF shipments FOR VALUES IN ('south');
  CREATE TABLE tickets (id serial PRIMARY KEY, tenant text NOT NULL, subject text);
  ALTER TABLE tickets ENABLE ROW LEVEL SECURITY;
  CREATE POLICY own ON tickets USING (tenant = 'ours') WITH CHECK (true);
  CREATE TABLE page_views (visit json, path text);
  CREATE TABLE audit_log (id bigserial PRIMARY KEY, at timestamptz NOT NULL DEFAULT now(), action text, old_row jsonb, new_row jsonb);
  CREATE TABLE salaries (id int PRIMARY KEY, amount int);
  CREATE VIEW open_orders AS SELECT id, total FROM orders WHERE state = 'open';
  CREATE VIEW payroll AS SELECT amount FROM salaries;
  CREATE FUNCTION raise_salaries(customers) RETURNS int SECURITY DEFINER LANGUAGE sql
    AS 'UPDATE salaries SET amount = amount * 2 RETURNING amount';
  CREATE VIEW generous AS SELECT raise_salaries(c) FROM customers c;
  CREATE FUNCTION upper(int) RETURNS int SECURITY DEFINER LANGUAGE sql AS 'SELECT amount FROM salaries';
  CREATE FUNCTION net_of(numeric) RETURNS numeric IMMUTABLE LANGUAGE sql AS 'SELECT round($1 / 1.2, 2)';

  INSERT INTO customers (name, email, tags, referred_by, created_at, updated_at) VALUES
    ('Ada Okafor', 'ada@example.org', '{vip,"two words"}', NULL, '2024-01-01', '2024-01-01'),
    ('Björn Lind', 'bjorn@example.org', '{}', 1, '2024-02-01', '2024-02-01'),
    ('陈伟', NULL, '{}', NULL, '2024-03-01', '2024-03-01');
  INSERT INTO addresses (customer_id, line, place) VALUES (1, '1 Quay St', '(1.5,2)'), (2, '2 Mill Rd', NULL);
  INSERT INTO categories VALUES (1, NULL, 'Kitchen'), (2, 1, 'Pans'), (3, 2, 'Woks');
  INSERT INTO products (sku, category_id, price, details) VALUES ('WOK', 3, 100, '{"cm": 30}'), ('MUG', 1, 5, NULL);
  INSERT INTO stock VALUES ('WOK', 10), ('MUG', 50);
  INSERT INTO orders (customer_id, state, total) VALUES (1, 'paid', 110), (1, 'open', 5), (2, 'open', 100);
  INSERT INTO order_lines VALUES (1, 1, 'WOK', 1), (1, 2, 'MUG', 2), (2, 1, 'MUG', 1), (3, 1, 'WOK', 1);
  INSERT INTO reviews (customer_id, stars) VALUES (1, 5), (2, 3);
  INSERT INTO payments VALUES (1, 5); INSERT INTO card_payments VALUES (2, 110, '4242');
  INSERT INTO shipments VALUES (1, 'north', 1), (2, 'south', 3);
  INSERT INTO tickets (tenant, subject) VALUES ('ours', 'Late'), ('theirs', 'Broken');
  INSERT INTO page_views VALUES ('{"from": "mail"}', '/woks');
  INSERT INTO salaries VALUES (1, 777123);

  CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.updated_at = now();
    IF TG_OP = 'INSERT' THEN NEW.created_at = now(); END IF; RETURN NEW; END $$;
  CREATE TRIGGER touch BEFORE INSERT OR UPDATE OF name, email, tags, referred_by ON customers FOR EACH ROW EXECUTE FUNCTION touch();
  CREATE FUNCTION audit() RETURNS trigger SECURITY DEFINER LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit_log (action, old_row, new_row) VALUES (TG_OP, to_jsonb(OLD) - 'photo' - 'last_seen_at', to_jsonb(NEW) - 'photo' - 'last_seen_at');
    RETURN NULL; END $$;
  CREATE TRIGGER audit AFTER INSERT OR DELETE OR UPDATE OF name, email ON customers FOR EACH ROW EXECUTE FUNCTION audit();
  CREATE FUNCTION move_stock() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE stock SET on_hand = on_hand + coalesce(OLD.quantity, 0) - coalesce(NEW.quantity, 0) WHERE sku = coalesce(NEW.sku, OLD.sku);
    RETURN NULL; END $$;
  CREATE TRIGGER move_stock AFTER INSERT OR DELETE OR UPDATE OF quantity ON order_lines FOR EACH ROW EXECUTE FUNCTION move_stock();
  CREATE FUNCTION add_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE orders SET total = (SELECT coalesce(sum(quantity * price), 0) FROM order_lines JOIN products USING (sku) WHERE order_id = orders.id)
    WHERE id = coalesce(NEW.order_id, OLD.order_id); RETURN NULL; END $$;
  CREATE CONSTRAINT TRIGGER add_up AFTER INSERT OR UPDATE OR DELETE ON order_lines DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION add_up();`;

/** All but the audit log and the salaries. */
export const SHOP_TABLES =
  `customers addresses categories products stock coupons orders order_lines reviews payments
  shipments tickets page_views`.split(/\s+/);

/** The shop, with a role that has privileges on rows and nothing else. `sql` and `dump` go round that role. */
export async function openShop() {
  const url = new URL(await freshDatabaseUrl());
  const owner = new pg.Client(url.href);
  await owner.connect();
  const role = `clerk_${randomUUID().slice(0, 8)}`;
  await owner.query(`${SCHEMA} CREATE ROLE ${role} LOGIN;
    REVOKE TEMPORARY ON DATABASE ${url.pathname.slice(1)} FROM PUBLIC; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    GRANT SELECT, INSERT, UPDATE, DELETE ON ${SHOP_TABLES}, card_payments, shipments_north, shipments_south TO ${role};
    GRANT SELECT ON audit_log, salaries, open_orders, payroll, generous TO ${role};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO ${role}`);
  url.username = role;
  const sql = async (text) => (await owner.query(text)).rows;
  return {
    url: url.href,
    role,
    sql,
    /** Every row of every table as PostgreSQL prints it, without the columns named. */
    async dump(...without) {
      const dump = {};
      for (const { relname } of await sql('SELECT relname FROM pg_stat_user_tables ORDER BY 1')) {
        const rows = await sql(
          `SELECT (to_jsonb(t) - '{${without}}'::text[])::text AS row FROM ONLY ${relname} t ORDER BY 1`,
        );
        dump[relname] = rows.map(({ row }) => row);
      }
      return dump;
    },
    close: () => owner.end(),
  };
}
