import fc from "fast-check";
import { expect, test } from "vitest";
import { checkTable } from "../../src/upkeep/check/check-table.js";
import { entriesOf } from "../../src/upkeep/check/passages.js";
import { sentencesOf } from "../../src/upkeep/check/sentences.js";
import { onEachEngine } from "../support/engines.js";
import { surveyOf } from "../support/survey.js";
import { open } from "../support/warehouse.js";

const SCRIPT = `
CREATE TABLE digits (d INTEGER);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE ponds (id INTEGER PRIMARY KEY, drained DATE);
INSERT INTO ponds VALUES (1, '2021-03-04'), (2, '2022-05-06'), (3, NULL);
CREATE TABLE nothing_yet (kind VARCHAR(9));
CREATE TABLE ducks (id INTEGER, ring VARCHAR(9), tag INTEGER, pond_id INTEGER, home_id INTEGER, breed VARCHAR(20), sex VARCHAR(1),
  state VARCHAR(12), coat VARCHAR(9), eggs INTEGER, weight INTEGER, note VARCHAR(9), seen VARCHAR(20), hatched INTEGER,
  logged BIGINT, email VARCHAR(30), phone INTEGER, season INTEGER);
INSERT INTO ducks SELECT n, CASE WHEN n = 7 THEN '8' ELSE CAST(n AS CHAR(3)) END, n % 50, 1 + n % 3, CASE WHEN n < 9 THEN -1 ELSE 1 + n % 2 END,
  CASE WHEN n % 5 = 0 THEN 'Teal' WHEN n % 2 = 0 THEN 'Eider' ELSE 'Mallard' END, CASE WHEN n < 9 THEN 'U' WHEN n % 2 = 0 THEN 'F' ELSE 'M' END,
  CASE WHEN n % 3 = 0 THEN 'MOULTING' WHEN n % 3 = 1 THEN 'N' ELSE 'S' END, CASE WHEN n = 1 THEN 'Brown' WHEN n % 2 = 0 THEN 'brown' ELSE 'white' END,
  n % 13, CASE WHEN n = 3 THEN 9999 ELSE 500 + n END, CASE WHEN n < 20 THEN NULL WHEN n < 30 THEN '' ELSE 'ok' END,
  '2024-11-30', 20240101 + n % 9, 1700000000000 + n, CASE WHEN n < 30 THEN 'same@example.com' END, 31337 + n, n % 2
  FROM (SELECT a.d * 100 + b.d * 10 + c.d AS n FROM digits a, digits b, digits c WHERE a.d < 3) numbers;`;

const [HOLDS, SILENT, UNCHECKED] = ["holds", "silent", "unchecked"];
const fix = (text) => `fix: ${text}`;
const ask = (text) => `ask: ${text}`;

/** Where a text stands in `ducks`, the text, and what the check makes of it. */
const CASES = {
  unique: [
    ["id", "Unique.", HOLDS],
    ["id", "Unique identifier for each duck", HOLDS],
    ["id", "Primary key.", HOLDS],
    ["tag", "Leg tag. Unique: no two ducks have the same tag.", fix("Not unique.")],
    ["tag", "Leg tag, unique where it is set.", fix("Leg tag, not unique where it is set.")],
    ["ring", "Unique and never empty.", ask("Not unique and never empty.")],
    [null, "`tag` is unique.", fix("`tag` is not unique.")],
    ["tag", "Never repeated (a legal duty).", ask("Not unique (a legal duty).")],
    [null, "The pair of `ring` and `tag` is unique.", SILENT],
    [null, "Together `id`, `ring`, and `tag` are unique.", SILENT],
    ["tag", "Not unique.", SILENT],
    ["tag", "Unique within a pond.", SILENT],
    ["tag", "Unique, but only with pond_id.", SILENT],
    ["tag", "Unique. Except for recycled tags.", SILENT],
    ["tag", "Number of unique visitors.", SILENT],
    ["tag", "For adults, unique.", SILENT],
    ["pond_id", "Unique identifier for the pond", SILENT],
    ["pond_id", "See ponds.id (unique).", SILENT],
    ["tag", "Unique identifier of the duck.", UNCHECKED],
  ],
  grain: [
    [null, "One row per duck.", HOLDS],
    [null, "Has one row per ring and season.", HOLDS],
    [null, "The flock, one row per tag.", ask("The flock, one or more rows per tag.")],
    [null, "One row per tag and visit.", SILENT],
    [null, "Unlike ponds_daily, one row per tag.", SILENT],
  ],
  filled: [
    ["breed", "Never empty.", HOLDS],
    ["email", "Keeper's address. Never null.", fix("Sometimes NULL.")],
    ["note", "Remark; cannot be blank.", fix("Remark; can be NULL or an empty text.")],
    ["note", "Always populated.", fix("Sometimes NULL.")],
    ["email", "Loaded last, so this is never empty.", ask(null)],
    ["email", "Never empty. Never null, so no COALESCE is needed.", ask(null)],
    ["note", "Never empty for adults.", SILENT],
    ["note", "Never empty when set.", SILENT],
    ["note", "Not null if the duck was seen.", SILENT],
    ["note", "The care that is required.", SILENT],
  ],
  range: [
    ["eggs", "Between 0 and 12.", HOLDS],
    ["eggs", "Never negative.", HOLDS],
    ["eggs", "Eggs laid, between 2 and 10.", fix("Eggs laid, between 0 and 12.")],
    ["eggs", "Ranges from 0 to 10 eggs.", fix("Ranges from 0 to 12 eggs.")],
    ["eggs", "At most 11.", fix("At most 12.")],
    ["eggs", "Always positive.", ask("Sometimes zero or negative.")],
    ["eggs", "Score from 0 to 10.", ask("Score from 0 to 12.")],
    ["weight", "Between 400 and 1,000.", ask("Between 400 and 9,999.")],
    ["weight", "Between 400 and 1,000. 9999 means not weighed.", HOLDS],
    ["weight", "Between 4 and 10. Divide by 100.", UNCHECKED],
    ["phone", "Between 0 and 31,500.", ask("Not always between 0 and 31,500.")],
    ["eggs", "Eggs laid by ducks aged between 2 and 10.", SILENT],
    ["eggs", "Between 0 and 8. Eiders lay up to 12.", SILENT],
    ["eggs", "Usually between 2 and 10.", SILENT],
    ["weight", "Census of 2019-2021.", SILENT],
  ],
  listed: [
    ["breed", "One of 'Eider', 'Mallard', 'Swan' or 'Teal'.", HOLDS],
    ["breed", "Possible values: eider, mallard, teal", HOLDS],
    ["breed", "One of 'Eider' or 'Mallard'. Teal came later.", HOLDS],
    ["breed", "Either 'Eider' or 'Mallard'.", fix("Either 'Eider', 'Mallard' or 'Teal'.")],
    ["breed", "Breed (Eider, Mallard)", fix("Breed (Eider, Mallard, Teal)")],
    ["breed", "One of 'eider', 'Mallard' or 'Teal'.", fix("One of 'Eider', 'Mallard' or 'Teal'.")],
    ["breed", "One of `Eider`, `Mallard` or `Smew`.", fix("One of `Eider`, `Mallard` or `Teal`.")],
    [
      "breed",
      "One of these:\n- Eider: big\n- Mallard: common\n\nSee the book.",
      fix("One of these:\n- Eider: big\n- Mallard: common\n- Teal"),
    ],
    [
      "breed",
      "One of:\n\n| breed | size |\n|--|--|\n| Eider | big |\n| Mallard | fair |",
      fix("One of:\n\n| breed | size |\n|--|--|\n| Eider | big |\n| Mallard | fair |\n| Teal | |"),
    ],
    [null, "breed is one of 'Eider', 'Mallard'.", fix("breed is one of 'Eider', 'Mallard', 'Teal'.")],
    [
      "state",
      "'N' = nesting, 'S' = swimming, 'M' = moulting.",
      fix("'N' = nesting, 'S' = swimming, 'MOULTING' = moulting."),
    ],
    ["state", "'N' = nesting, 'S' = swimming, 'X' = lost.", ask("'N' = nesting, 'S' = swimming, 'MOULTING' = lost.")],
    ["sex", "'F' = female, 'M' = male.", "explain: 'U'"],
    ["coat", "One of 'brown' or 'white'.", ask("One of 'brown', 'white' or 'Brown'.")],
    ["pond_id", "One of 1 or 2.", fix("One of 1, 2 or 3.")],
    ["pond_id", "1 = home, 2 to 3 = away.", HOLDS],
    ["email", "One of 'a' or 'b'.", ask("One of 'a', 'b' or another value.")],
    ["breed", "Always 'Mallard'.", fix("Always 'Mallard', 'Eider' or 'Teal'.")],
    ["breed", "In one of two groups (Eider, Mallard).", ask(null)],
    ["sex", "| code | is |\n|--|--|\n| F | duck |\n| M | drake |", "explain: 'U'"],
    ["breed", "Often a common one (Eider, Mallard).", SILENT],
    [
      "breed",
      "Kind.\n\n* **eider** - big\n* **mallard** - fair",
      fix("* **eider** - big\n* **mallard** - fair\n* **Teal**"),
    ],
    ["breed", "It was Eider or Mallard.", SILENT],
    ["breed", "Either 'Eider' or 'Mallard'. There are only these two.", ask(null)],
    ["pond_id", "Three bands: 1 = low, 2 = high.", "explain: '3'"],
    ["eggs", "0 = none, 1 = one.", UNCHECKED],
    ["breed", "Such as Eider or Mallard.", SILENT],
    ["breed", "Breed (Eider, Mallard, etc.)", SILENT],
    ["breed", "One of the columns that keepers fill in, or leave.", SILENT],
    ["season", "Whether it is winter (yes or no).", SILENT],
    ["pond_id", "Between 1 and 3.", HOLDS],
  ],
  mentioned: [
    ["breed", "For example 'Teal'.", HOLDS],
    ["breed", "Leave out 'teal'.", fix("Leave out 'Teal'.")],
    ["breed", "For example 'Swan'.", SILENT],
    ["breed", "Capitalised, so never 'teal'.", SILENT],
    ["term", "The rows where `ducks.breed = 'MALLARD'`.", fix("The rows where `ducks.breed = 'Mallard'`.")],
    ["term", "The rows where `ducks.breed = 'Swan'`.", ask(null)],
    ["term", "The rows where `ducks.breed <> 'Swan'`.", HOLDS],
  ],
  reference: [
    ["pond_id", "Always matches a row in ponds.", HOLDS],
    ["pond_id", "Foreign key referencing the 'id' column of the 'ponds' table", HOLDS],
    ["home_id", "Every value exists in ponds.id.", ask("Refers to ponds.id, though some values have no row there.")],
    ["home_id", "Every value exists in ponds.id. It is -1 for a stray.", HOLDS],
    ["home_id", "References ponds(id).", UNCHECKED],
    ["weight", "Refers to ponds.id.", ask("")],
    ["ring", "Refers to ponds.id, once its prefix is stripped.", SILENT],
    ["home_id", "Refers to lakes.id.", SILENT],
  ],
  format: [
    ["seen", "Stored as YYYY-MM-DD.", HOLDS],
    ["hatched", "Day as yyyymmdd", HOLDS],
    ["sex", "One-letter code, upper case.", HOLDS],
    ["seen", "Day seen (DD/MM/YYYY).", fix("Day seen (YYYY-MM-DD).")],
    ["seen", "Stored as 'YYYYMMDD', such as '20200101'.", ask("Stored as 'YYYY-MM-DD', such as '20200101'.")],
    ["state", "One-letter code.", ask("One-letter code, but not in every row.")],
    ["state", "Always lower case.", fix("Always upper case.")],
    ["logged", "Seconds since 1970.", fix("Milliseconds since 1970.")],
    ["hatched", "Stored as YYYYDDD.", ask("")],
    ["seen", "Shown as DD/MM/YYYY in reports.", SILENT],
    ["state", "The first 2 letters give the group.", SILENT],
  ],
  stopped: [
    [null, "ponds has no rows after 2022-05-06.", HOLDS],
    [null, "Use this. ponds has no rows after 2021-12-31.", ask("")],
  ],
  sql: [
    ["term", "Calculated as `SUM(ducks.eggs) / COUNT(*)`, where `ducks.pond_id = ponds.id`.", HOLDS],
    ["term", "Calculated as `SUM(ducks.eggs_laid)`.", ask("Calculated as `SUM(ducks.eggs)`.")],
    ["term", "The rows where `ducks.mate_id IS NULL`.", ask(null)],
    ["term", "Eggs in all.\n```sql\nSELECT SUM(eggs)\nFROM ducks;\n```", HOLDS],
    ["term", "`SELECT SUM(eggs) FROM {{ ref('ducks') }}`", SILENT],
    ["term", "`home_id - mate_id`", ask(null)],
    ["term", "SUM(clutch_size)", ask(null)],
    ["term", "`SELECT COUNT(*) FROM ducks JOIN nests ON 1 = 1`", ask(null)],
    ["term", "Worked out as `hatch_rate * flock_size`.", UNCHECKED],
    ["eggs", "Add ducks.weight_g for the load.", ask("Add ducks.weight for the load.")],
    ["eggs", "Loaded from ducks.egg_count in the old system.", SILENT],
    ["eggs", "See ducks.csv.", SILENT],
  ],
};

async function flock(source, limits) {
  const { survey, catalog } = await surveyOf(await open(source), limits);
  return function check(where, text, { name = "ducks", ...keys } = {}) {
    const describe = (table) => ({
      ...table,
      ...keys,
      description: where === null ? text : "",
      terms: ["Term"],
      columns: table.columns.map((column) => ({ ...column, description: column.name === where ? text : "" })),
    });
    const tables = catalog.tables.map((table) => (table.name === name ? describe(table) : table));
    const terms = where === "term" ? [{ name: "Term", definition: text }] : [];
    return checkTable(
      entriesOf({ ...catalog, tables, terms }, survey, []).entries.find(({ table }) => table.name === name),
    );
  };
}

function verdictOf({ findings: [finding], statements }) {
  if (finding?.unexplained) return `explain: ${finding.unexplained.stored.map(({ value }) => `'${value}'`)}`;
  if (finding) return (finding.inDoubt ? ask : fix)(finding.instead);
  return statements.length === 0 ? SILENT : statements.some(({ why }) => why) ? UNCHECKED : HOLDS;
}

onEachEngine(({ warehouse, dialect }) => {
  let source;
  async function opened(limits) {
    source ??= await warehouse(SCRIPT.replace("CHAR(3)", dialect === "mysql" ? "CHAR" : "VARCHAR"));
    return flock(source, limits);
  }

  test("each way to state a fact is held against the data, and near misses are left alone", async () => {
    const check = await opened();
    const cases = Object.values(CASES).flat();
    const found = [];
    for (const [where, text] of cases) found.push([where, text, verdictOf(await check(where, text))]);
    expect(found.filter(([, , verdict], i) => verdict !== cases[i][2])).toEqual([]);

    const personal = [
      await check("phone", "Between 0 and 31,500."),
      await check("email", "Unique. One of 'a' or 'b'."),
    ];
    expect(personal.flatMap(({ findings }) => findings)).toHaveLength(3);
    expect(JSON.stringify(personal)).not.toMatch(/31,?636|same@/);
    expect(verdictOf(await check("kind", "Never empty.", { name: "nothing_yet" }))).toBe(UNCHECKED);
  });

  test("declared keys are held too, unless the text owns up", async () => {
    const check = await opened();
    const keys = {
      primaryKey: ["ring"],
      foreignKeys: ["pond_id", "home_id"].map((column) => ({ columns: [column], table: "ponds", references: ["id"] })),
    };
    expect((await check("id", "", keys)).findings).toMatchObject([
      {
        place: { column: "ring" },
        evidence: ["1 value of ring is in more than one row: 2 of 300 rows in all."],
        inDoubt: true,
      },
      { place: { column: "home_id" }, evidence: ["In 9 of 300 rows, no row of ponds has that id."], inDoubt: true },
    ]);
    for (const { place, instead } of (await check("id", "", keys)).findings)
      expect((await check(place.column, instead, keys)).findings).toHaveLength(1);
    expect((await check("home_id", "-1 means a stray.", keys)).findings).toHaveLength(1);
  });

  test("a sample proves nothing, and what it refutes is corrected from all the rows", async () => {
    const check = await opened({ sampleRows: 60 });
    expect((await check("id", "Unique.")).statements).toMatchObject([{ result: "sampled" }]);
    expect((await check("id", "Between 0 and 200.")).findings).toMatchObject([
      { instead: "Between 0 and 299.", inDoubt: false },
    ]);
  });

  if (dialect === "sqlite")
    test("what a correction says is true at the next check, and no text makes a check fail", async () => {
      const check = await opened();
      const cases = Object.values(CASES).flat();
      for (const [where, text, verdict] of cases.filter(([, , own]) => /^(fix|ask): (?!null)./.test(own))) {
        const [{ statement, instead }] = (await check(where, text)).findings;
        expect([verdict, (await check(where, text.replace(statement, instead))).findings]).toEqual([verdict, []]);
      }
      const pieces = [
        ...new Set(cases.flatMap(([, text]) => text.split(/(?=[ ',.`(])/))),
        "\\",
        "';--",
        "\n",
        "1e999",
        "9".repeat(400),
      ];
      const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""));
      const holds = async (where, text) => {
        for (const { at, statement } of (await check(where, text)).findings)
          expect(text.slice(at.start, at.end)).toBe(statement);
      };
      await fc.assert(fc.asyncProperty(fc.constantFrom("breed", "eggs", null, "term"), texts, holds), {
        seed: 7,
        numRuns: 300,
      });
    });
});

test.each([
  ["Stored, e.g. 'a. b'. In `t.c`! Last", ["Stored, e.g. 'a. b'.", "In `t.c`!", "Last"]],
  [
    "A line that is\nwrapped.\nThe duck's own. It's 1.5 kg.",
    ["A line that is\nwrapped.", "The duck's own.", "It's 1.5 kg."],
  ],
])("the sentences of %j", (text, sentences) => {
  expect(sentencesOf(text).map((sentence) => sentence.text)).toEqual(sentences);
});
