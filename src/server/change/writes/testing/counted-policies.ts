const COUNT_RUNS = {
  SQLite: `CREATE TRIGGER count_runs AFTER UPDATE ON policies BEGIN INSERT INTO runs VALUES (new.id, new.premium); END`,
  PostgreSQL: `CREATE FUNCTION count_run() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN INSERT INTO runs VALUES (new.id, new.premium); RETURN new; END';
    CREATE TRIGGER count_runs AFTER UPDATE ON policies FOR EACH ROW EXECUTE FUNCTION count_run()`,
};

/** Policies whose premium is `old`, and the oracle: a trigger that notes in `runs` each update that commits. */
export const countedPolicies = (database, rows) => `
  CREATE TABLE policies (id integer PRIMARY KEY, premium text);
  INSERT INTO policies VALUES ${Array.from({ length: rows }, (_, index) => `(${index + 1}, 'old')`)};
  CREATE TABLE runs (id integer, premium text);
  ${COUNT_RUNS[database]}`;
