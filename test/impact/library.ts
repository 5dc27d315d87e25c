// A lending library's database on each engine, and migrations of it as people and their tools write them.

const shelves = (state, more = "") => `
CREATE TABLE branches (id INTEGER PRIMARY KEY, town VARCHAR(20));
CREATE TABLE books (id INTEGER PRIMARY KEY, branch_id INTEGER, title VARCHAR(40) NOT NULL DEFAULT 'untitled',
  pages INTEGER, price DECIMAL(6,2), isbn VARCHAR(20), state ${state} NOT NULL DEFAULT 'in', touched ${more || "INTEGER"},
  FOREIGN KEY (branch_id) REFERENCES branches (id));
CREATE TABLE loans (id INTEGER PRIMARY KEY, days INTEGER, fine INTEGER, clerk VARCHAR(20));
CREATE TABLE "Odd one" ("order" INTEGER, "a b" VARCHAR(9), "before" INTEGER);
CREATE UNIQUE INDEX books_isbn ON books (isbn);
INSERT INTO branches VALUES (1, 'Ely');
INSERT INTO books (id, branch_id, title, pages, price, isbn, state) VALUES
  (1, 1, 'Emma', 474, 7.50, '101', 'in'), (2, 1, 'Kim', 90, 3, '102', 'out');
INSERT INTO loans VALUES (1, 14, 0, 'a'), (2, 30, 5, NULL);
INSERT INTO "Odd one" VALUES (1, 'x', 2);
CREATE VIEW late AS SELECT l.id, l.days - 14 AS over_by FROM loans l JOIN branches b ON b.id = l.id WHERE fine > 0;
CREATE VIEW every_loan AS SELECT * FROM loans;
CREATE VIEW worst AS SELECT max(over_by) AS most FROM late;
CREATE VIEW clerks AS WITH c AS (SELECT clerk FROM every_loan) SELECT DISTINCT clerk FROM c;
CREATE VIEW tally AS SELECT count(*) AS days FROM loans;`;
const ENUM = "CREATE TYPE shelf AS ENUM ('in', 'out', 'lost');";

/** Any UPDATE of books leaves a mark in `touched`, on the engines that can do that. */
export const SCHEMAS = {
  sqlite: `${shelves("TEXT")}
    CREATE TRIGGER touch AFTER UPDATE ON books BEGIN UPDATE books SET touched = 1 WHERE id = new.id; END;`,
  duckdb: ENUM + shelves("shelf"),
  postgres: `${ENUM}${shelves("shelf")}
    CREATE FUNCTION touch() RETURNS trigger AS $$ BEGIN new.touched = 1; RETURN new; END $$ LANGUAGE plpgsql;
    CREATE TRIGGER touch BEFORE UPDATE ON books FOR EACH ROW EXECUTE FUNCTION touch();`,
  mysql: `${shelves("ENUM('in', 'out', 'lost')", "DATETIME ON UPDATE CURRENT_TIMESTAMP").replaceAll('"', "`")}
    ALTER TABLE loans MODIFY id INTEGER AUTO_INCREMENT;`,
};

const ALL = "sqlite duckdb postgres mysql";

/** Dialects, the migration, and what the expand phase must hold. Each plan must end just where its migration does. */
export const WHOLE = [
  [ALL, 'ALTER TABLE "Odd one" RENAME COLUMN "a b" TO "select"; ALTER TABLE "Odd one" DROP COLUMN "before"', "select"],
  [ALL, 'ALTER TABLE "Odd one" RENAME TO "empty"; ALTER TABLE "empty" RENAME COLUMN "before" TO "over"', "CREATE VIEW"],
  [
    ALL,
    `ALTER TABLE "Odd one" RENAME COLUMN "order" TO x; ALTER TABLE "Odd one" RENAME COLUMN "before" TO "order";
     ALTER TABLE "Odd one" RENAME COLUMN x TO "before"`,
  ],
  [
    ALL,
    `ALTER TABLE "Odd one" ADD COLUMN twice INTEGER DEFAULT 7; UPDATE "Odd one" SET twice = "order" * 2; -- both
     ALTER TABLE "Odd one" DROP COLUMN "order"; ALTER TABLE "Odd one" RENAME COLUMN twice TO "order"`,
    "DEFAULT 7;\nUPDATE",
  ],
  [
    ALL,
    `CREATE TABLE notes (id INTEGER PRIMARY KEY, body VARCHAR(9)); INSERT INTO notes SELECT "order", "a b" FROM "Odd one";
     CREATE INDEX notes_body ON notes (body); DROP TABLE "Odd one"`,
    "CREATE INDEX",
  ],
  [
    "sqlite postgres mysql",
    "ALTER TABLE books RENAME COLUMN isbn TO code; ALTER TABLE books RENAME COLUMN state TO place;" +
      "ALTER TABLE books RENAME COLUMN title TO name; ALTER TABLE books RENAME COLUMN branch_id TO home",
    "ADD COLUMN place",
  ],
  ["sqlite duckdb postgres", "DROP INDEX books_isbn; ALTER TABLE books RENAME COLUMN isbn TO code", "ADD COLUMN code"],
  ["sqlite duckdb postgres", "DROP INDEX books_isbn; ALTER TABLE books DROP COLUMN isbn"],
  [ALL, "DROP VIEW worst; DROP VIEW late; DROP TABLE books; DROP TABLE branches"],
  [
    ALL,
    `DROP VIEW clerks; DROP VIEW every_loan; ALTER TABLE loans DROP COLUMN clerk;
     CREATE VIEW every_loan AS SELECT * FROM loans`,
  ],
  ["sqlite postgres", "ALTER TABLE loans RENAME COLUMN days TO term; ALTER TABLE loans RENAME TO issues", "issues"],
  [
    "duckdb",
    `CREATE TYPE mark AS ENUM ('x', 'y'); ALTER TABLE "Odd one" ALTER "a b" TYPE mark;
     ALTER TABLE "Odd one" ALTER "order" TYPE VARCHAR USING concat('n', "order")`,
    "a b_new",
  ],
  [
    "duckdb",
    `ALTER TABLE "Odd one" RENAME "a b" TO "select"; ALTER TABLE "Odd one" ALTER "order" TYPE VARCHAR;
     ALTER TABLE "Odd one" DROP "before"`,
    "order_new",
  ],
  // Prisma.
  [
    "postgres",
    `-- AlterEnum
     BEGIN;
     CREATE TYPE "shelf_new" AS ENUM ('in', 'out');
     ALTER TABLE "books" ALTER COLUMN "state" DROP DEFAULT;
     ALTER TABLE "books" ALTER COLUMN "state" TYPE "shelf_new" USING ("state"::text::"shelf_new");
     ALTER TYPE "shelf" RENAME TO "shelf_old";
     ALTER TYPE "shelf_new" RENAME TO "shelf";
     DROP TYPE "shelf_old";
     ALTER TABLE "books" ALTER COLUMN "state" SET DEFAULT 'in';
     COMMIT;`,
    "ADD COLUMN state_new",
  ],
  [
    "postgres",
    `CREATE TYPE "Cover" AS ENUM ('SOFT', 'HARD');
     ALTER TABLE "public"."books" DROP CONSTRAINT "books_branch_id_fkey";
     ALTER TABLE "public"."books" DROP COLUMN "branch_id", -- moved
       ADD COLUMN "cover" "Cover" NOT NULL DEFAULT 'SOFT', ADD COLUMN "n" SERIAL NOT NULL,
       ALTER COLUMN "title" SET DATA TYPE TEXT, ALTER COLUMN "pages" SET NOT NULL;
     CREATE TABLE "Author" ("id" SERIAL NOT NULL, "title" TEXT NOT NULL, CONSTRAINT "Author_pkey" PRIMARY KEY ("id"));
     CREATE UNIQUE INDEX "books_n_key" ON "books"("n");`,
    'NOT NULL;\nCREATE TABLE "Author"',
  ],
  // Alembic.
  [
    "postgres",
    `BEGIN; ALTER TYPE shelf RENAME TO shelf_was; CREATE TYPE shelf AS ENUM ('in', 'out');
     ALTER TABLE books ALTER state DROP DEFAULT, ALTER state TYPE shelf USING state::text::shelf;
     ALTER TABLE books ADD COLUMN next_state shelf; DROP TYPE shelf_was; COMMIT;`,
  ],
  [
    "postgres",
    `SET lock_timeout = '2s'; CREATE SCHEMA attic; CREATE SEQUENCE tags; ALTER TABLE books ALTER pages TYPE bigint;
     ALTER TABLE "Odd one" ADD tag int DEFAULT nextval('tags'); ALTER TABLE "Odd one" SET SCHEMA attic;
     ALTER TABLE books ALTER isbn TYPE integer USING isbn::integer; ALTER TABLE books RENAME isbn TO number`,
    "TYPE bigint",
  ],
  [
    "postgres",
    `CREATE DOMAIN positive AS int CHECK (value > 0); SET search_path = public;
     ALTER TABLE books ALTER pages TYPE positive, ADD copies positive; ALTER TABLE books RENAME price TO cost`,
  ],
  // Rails, and Flyway's plain SQL.
  [
    "mysql",
    `ALTER TABLE "books" CHANGE "title" "name" varchar(60) DEFAULT 'none' NOT NULL COMMENT 'As printed';
     ALTER TABLE "books" DROP FOREIGN KEY "books_ibfk_1";
     ALTER TABLE "books" DROP COLUMN "branch_id", ADD "copies" int unsigned DEFAULT 1 AFTER "pages", MODIFY "isbn" bigint;
     DROP INDEX "books_isbn" ON "books"`,
    "AFTER",
  ],
  [
    "mysql",
    `ALTER TABLE books MODIFY pages BIGINT COMMENT 'n'; ALTER TABLE books MODIFY state ENUM('in', 'out') NOT NULL;
     ALTER TABLE "Odd one" ADD id INT NOT NULL AUTO_INCREMENT, ADD PRIMARY KEY (id), ALGORITHM=COPY;
     ALTER TABLE books CHANGE id book_id INTEGER`,
    "BIGINT",
  ],
];

/** Dialects, the migration, and why its contract phase has no SQL. The rest must run, and change no row that is there. */
export const HELD = [
  [ALL, "ALTER TABLE loans DROP COLUMN fine", /still read by .*late/],
  ["duckdb mysql", "ALTER TABLE loans RENAME COLUMN days TO term", /still read by/],
  ["mysql", "ALTER TABLE loans CHANGE id loan_id INTEGER AUTO_INCREMENT", /still read by/],
  ["postgres", "ALTER TABLE loans ALTER days TYPE bigint", /still read by/],
  [ALL, "DROP VIEW worst; DROP VIEW late; DROP TABLE branches", /a key of books/],
  [
    ALL,
    "ALTER TABLE books ADD COLUMN author VARCHAR(9) NOT NULL; ALTER TABLE books DROP COLUMN pages",
    /fill books.author/,
  ],
  ["sqlite", "ALTER TABLE books ALTER COLUMN pages TYPE TEXT", /rebuild/],
  [
    "postgres",
    `UPDATE books SET state = 'in' WHERE state = 'out'; CREATE TYPE one AS ENUM ('in');
     ALTER TABLE books ALTER state TYPE one USING state::text::one`,
    /line 1 was not read/,
  ],
  [
    "postgres",
    "DO $$ BEGIN CREATE TYPE cover AS ENUM ('soft'); END $$;\nALTER TABLE books ADD cover cover",
    /line 1 was not read/,
  ],
  [
    ALL,
    `CREATE TABLE new_books (id INTEGER PRIMARY KEY, title VARCHAR(40)); INSERT INTO new_books SELECT id, title FROM books;
     DROP TABLE books; ALTER TABLE new_books RENAME TO books`,
    /made anew/,
  ],
];

/** Queries for all that an engine knows of its tables, but for the order of their columns. */
export const STRUCTURE = {
  sqlite: [
    `SELECT m.name, c.name, c.type, c."notnull", c.dflt_value, c.pk FROM sqlite_schema m, pragma_table_xinfo(m.name) c`,
    "SELECT name, sql FROM sqlite_schema WHERE type <> 'table'",
  ],
  duckdb: [
    "SELECT table_name, column_name, data_type, is_nullable, column_default FROM duckdb_columns() WHERE database_name = 'own'",
    "SELECT sql FROM duckdb_indexes() UNION ALL SELECT constraint_text FROM duckdb_constraints()",
  ],
  postgres: [
    `SELECT table_schema, table_name, column_name, udt_name, domain_name, character_maximum_length, is_nullable, column_default
     FROM information_schema.columns WHERE table_schema IN ('public', 'attic')`,
    `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' UNION ALL SELECT enumtypid::regtype || enumlabel FROM pg_enum
     UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace`,
  ],
  mysql: [
    `SELECT table_name, column_name, column_type, is_nullable, column_default, column_key, extra, column_comment
     FROM information_schema.columns WHERE table_schema = database()`,
    "SELECT table_name, index_name, column_name FROM information_schema.statistics WHERE table_schema = database()",
  ],
};
