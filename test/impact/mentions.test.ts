import { expect, test } from "vitest";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { describeIn } from "../support/observatory.js";
import { onSqlite, useProject } from "./project.js";

const TABLES = `CREATE TABLE shots (id INTEGER, state TEXT, gain INTEGER, lens_id INTEGER, dark_level INTEGER);
  CREATE TABLE lenses (lens_id INTEGER, state TEXT); CREATE TABLE flat_frames (dark_level INTEGER);`;
const rename = (from, to, table = "shots") => `ALTER TABLE ${table} RENAME ${from} TO ${to};`;
const COLUMNS = rename("state", "phase") + rename("dark_level", "bias") + rename("lens_id", "optic_id");
const TABLE = "ALTER TABLE shots RENAME TO takes;";
const project = useProject(onSqlite(TABLES));

/** For a document that is linked to the table: how it is listed, and its proposed text. */
async function review(migration, text) {
  const workspace = project();
  await describeIn(workspace, { documents: [{ title: "Notes", text, tables: ["shots"] }] });
  const { breaks, followUp, unread } = await reviewMigration(workspace, migration);
  expect(unread).toEqual([]);
  const listed = breaks.length === 0 ? "unlisted" : breaks.some(({ certain }) => certain) ? "breaks" : "may";
  return [listed, followUp && (await workspace.proposals.get(followUp)).changes[0].after];
}

test.each([
  [TABLE + rename("gain", "boost", "takes"), "shots.gain", "takes.boost"],
  [
    rename("gain", "tmp") + rename("state", "gain") + rename("tmp", "state"),
    "shots.gain, shots.state",
    "shots.state, shots.gain",
  ],
  [rename("gain", "g") + rename("g", "boost"), "shots.gain", "shots.boost"],
  [`${rename("gain", "boost")} ALTER TABLE shots DROP boost`, "shots.gain", null],
  [`${TABLE} ALTER TABLE takes DROP gain`, "shots.gain", null],
  [`${TABLE} CREATE TABLE shots (gain INTEGER)`, "shots.gain", null],
  ["ALTER TABLE shots DROP gain", "SELECT SUM(s.gain) FROM shots s", null],
  [
    COLUMNS,
    "SELECT s.state, l.state FROM shots AS s JOIN lenses l ON l.lens_id = s.lens_id",
    "SELECT s.phase, l.state FROM shots AS s JOIN lenses l ON l.lens_id = s.optic_id",
  ],
  [
    COLUMNS,
    "Run `select state from shots where id in (select lens_id from lenses where state = 'state')`.",
    "Run `select phase from shots where id in (select lens_id from lenses where state = 'state')`.",
  ],
  [COLUMNS, "SELECT state FROM (SELECT state FROM shots) x", null],
  // Neither is a query that a parser would take.
  [COLUMNS, "`UPDATE shots s SET gain = 1 WHERE s.state = 'x'`", "`UPDATE shots s SET gain = 1 WHERE s.phase = 'x'`"],
  [COLUMNS, "Try SELECT state FROM shots to see them all.", "Try SELECT phase FROM shots to see them all."],
  [COLUMNS, "lens_id references lenses(lens_id).", "optic_id references lenses(lens_id)."],
  [
    COLUMNS,
    "main.shots.state, `EXTRACT(day FROM state)` and dark_level in shots",
    "main.shots.phase, `EXTRACT(day FROM phase)` and bias in shots",
  ],
  [
    TABLE,
    "SELECT shots.gain FROM shots. See shots.csv, or `shots`.",
    "SELECT takes.gain FROM takes. See shots.csv, or `takes`.",
  ],
])("%s breaks %s", async (migration, text, after) => {
  expect(await review(migration, text)).toEqual(["breaks", after]);
});

test.each([
  [COLUMNS, "`SELECT state FROM lenses WHERE state = 'x'`", "unlisted"],
  [COLUMNS, "```sql\nSELECT lens_id\nFROM lenses\n```", "unlisted"],
  [COLUMNS, "SELECT shots.state FROM legacy.shots", "unlisted"],
  [COLUMNS, "Unlike dark_level in flat_frames, or `state` of the `lenses` table.", "unlisted"],
  [COLUMNS, "It points at `lenses(lens_id)`.", "unlisted"],
  [COLUMNS, "legacy.shots.state, dark_level.csv and https://example.com/?q=dark_level", "unlisted"],
  [COLUMNS, "The flat_frames table has a dark_level too.", "may"],
  [COLUMNS, "SELECT 1 FROM shots JOIN lenses USING (lens_id)", "may"],
  [TABLE, "https://wiki.example.com/shots.html, shots.csv, `/data/shots` and legacy.shots.state", "unlisted"],
  [TABLE, "`SELECT * FROM legacy.shots`", "unlisted"],
])("%s leaves %s alone", async (migration, text, listed) => {
  expect(await review(migration, text)).toEqual([listed, null]);
});
