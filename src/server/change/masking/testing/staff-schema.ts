export const EMAIL = 'zed.secret@example.org';
export const SALARY = '87654321';
export const PLANTED = /zed\.secret|87654321/i;
export const MASKS = { 'staff.email': 'personal', 'staff.salary': 'financial' };

/** An address reaches a generated column, a foreign key, a view, an audit row and a trigger's error. */
const SCHEMA = `
  CREATE TABLE staff (id integer PRIMARY KEY, name text NOT NULL, email text UNIQUE, salary integer,
    domain_of text GENERATED ALWAYS AS (upper(email)) STORED);
  CREATE TABLE badges (id integer PRIMARY KEY, holder text REFERENCES staff (email) ON UPDATE CASCADE ON DELETE CASCADE);
  CREATE TABLE suppliers (id integer PRIMARY KEY, email text);
  CREATE VIEW directory AS SELECT id, email AS contact FROM staff;
  INSERT INTO staff (id, name, email, salary) VALUES (1, 'Zed', '${EMAIL}', ${SALARY}), (2, 'Amy', 'amy@example.org', 40000);
  INSERT INTO suppliers VALUES (1, 'sales@example.org');`;

export const STAFF_SCHEMA = {
  sqlite: `${SCHEMA}
    CREATE TABLE history (id integer PRIMARY KEY, was text);
    CREATE TRIGGER noted AFTER UPDATE ON staff BEGIN
      SELECT RAISE(ABORT, 'Not for ' || old.email) WHERE new.name = 'Boom';
      INSERT INTO history (was) VALUES (old.email || ' ' || old.salary);
    END`,
  postgres: `${SCHEMA}
    CREATE TABLE history (id serial PRIMARY KEY, was text);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF new.name = 'Boom' THEN RAISE 'Not for %', old.email; END IF;
      INSERT INTO history (was) VALUES (row_to_json(old)); RETURN NULL;
    END $$;
    CREATE TRIGGER noted AFTER UPDATE ON staff FOR EACH ROW EXECUTE FUNCTION note()`,
};
