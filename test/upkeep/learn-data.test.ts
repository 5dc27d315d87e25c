import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { learn } from "../../src/app/upkeep/learn.js";
import { kindOf } from "../../src/claims/claim.js";
import { targetName } from "../../src/core/names.js";
import { learnFromData } from "../../src/upkeep/learn/data/index.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { sqlite } from "../../src/warehouse/sqlite/sqlite-adapter.js";
import { onEachEngine } from "../support/engines.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { surveyOf } from "../support/survey.js";
import { open } from "../support/warehouse.js";

const sqlOf = (value) => (typeof value === "string" ? `'${value}'` : String(value));
const range = (length) => Array.from({ length }, (_, i) => i);
const day = (i) => new Date(Date.UTC(2022, 0, 1 + i)).toISOString().slice(0, 10);
const turns =
  (...values) =>
  (i) =>
    values[i % values.length];

/** `row` gives the values of the row with each number from 0. */
function table(name, columns, rows, row) {
  const values = range(rows).map((i) => `(${row(i).map(sqlOf)})`);
  return `CREATE TABLE ${name} (${columns}); INSERT INTO ${name} VALUES ${values};`;
}

/** The table `t`, with one column beside its key. */
const column = (definition, value, rows = 200) =>
  table("t", `id INTEGER PRIMARY KEY, ${definition}`, rows, (i) => [i, value(i)]);

/** A SQLite warehouse in this process, which spares each case the start of a query process. */
async function inProcess(script) {
  const path = join(scratch(), "w.db");
  await runScript("sqlite", path, script);
  const opened = await sqlite.open({ path, memoryMb: 256 });
  return {
    dialect: "sqlite",
    schema: async () => opened.schema(),
    query: async (sql, limits) => opened.query(sql, limits?.rows ?? 1000),
  };
}

/** `said` has a sentence or a question for each candidate, after its place. */
async function learned(warehouse, options = {}) {
  const { survey, catalog } = await surveyOf(warehouse, options);
  const found = await learnFromData(survey, catalog, options);
  const said = found.map(
    ({ claim }) => `${targetName(claim)}: ${kindOf(claim).say(claim, "") ?? kindOf(claim).ask(claim, "").question}`,
  );
  return { found, said };
}

/** Each case says just these things. A near miss has none. */
function cases(rule, all) {
  describe(rule, () => {
    test.each(all.map(([name, script, ...wanted]) => [name, script, wanted]))("%s", async (_, script, wanted) => {
      const { said } = await learned(await inProcess(script));
      expect(said).toEqual(wanted.map((text) => expect.stringContaining(text)));
    });
  });
}

const FINISHES = column("finish VARCHAR(20)", turns("matt", "semi_gloss", "gloss"));

cases("stored values", [
  ["a few words", FINISHES, "t.finish: Possible values, exactly as stored: 'gloss', 'matt', 'semi_gloss'."],
  ["codes are a question", column("firing TEXT", turns("B", "G", "R")), "What do 'B', 'G' and 'R' mean in t.firing?"],
  ["a flag is not", column("fired TEXT", turns("Y", "N")), "Possible values, exactly as stored: 'N', 'Y'."],
  ["two spellings", column("clay TEXT", turns("Stoneware", "STONEWARE", "Bone")), "both mean the same thing"],
  [
    "two spellings among many values",
    column("glaze TEXT", (i) => (i % 40 ? `mix ${i % 40}` : turns("Celadon", "celadon ")(i / 40))),
    "'Celadon' and 'celadon ' both mean the same thing.",
  ],
  ["too few rows", column("finish TEXT", turns("matt", "gloss"), 12)],
  ["values that keep coming", column("finish TEXT", (i) => (i < 12 ? `kind ${i}` : "matt"), 60)],
  ["one value", column("finish TEXT", () => "matt")],
  ["free text", column("notes TEXT", turns("cracked", "fine"))],
  ["a personal column", column("last_name TEXT", turns("Okafor", "Lindqvist"))],
  ["addresses in a column of any name", column("via TEXT", turns("a@example.com", "b@example.com"))],
  ["the people in a part", column("checked_by TEXT", turns("Ada Okafor", "Bo Lindqvist"))],
  ["initials and surnames", column("thrower TEXT", turns("A. Okafor", "B. Lindqvist"))],
  ["letters that are named as an identifier", column("rec_id TEXT", turns("A", "Z")), "What do 'A' and 'Z' mean"],
  ["identifiers", column("site_id TEXT", turns("10", "20", "30"))],
]);

const digits = (i) => Number(day(i).replaceAll("-", ""));
const dayFirst = (i) => day(i).split("-").reverse().join("/");
const seconds = (i) => Date.parse(day(i)) / 1000;
const timed = (value) => table("t", "id INTEGER, made DATE, fired_at BIGINT", 200, (i) => [i, day(i), value(i)]);

cases("formats", [
  ["dates as digits", column("fired INTEGER", digits), "t.fired: Stored as a date in the form YYYYMMDD"],
  ["days of the year", column("due_dt INTEGER", (i) => 122_001 + i), "in the form CYYDDD"],
  ["Unix time", timed(seconds), "t.fired_at: Stored as seconds since 1970"],
  ["the day first", column("fired TEXT", dayFirst), "in the form DD/MM/YYYY"],
  ["padded numbers", column("lot TEXT", (i) => String(i).padStart(6, "0")), "text of 6 digits, with leading zeros"],
  ["money in text", column("fee TEXT", (i) => `$${i}.50`), "text with a number and its signs"],
  ["ISO dates", column("fired TEXT", day)],
  ["serial numbers that look like dates", column("lot INTEGER", (i) => 20_240_101 + (i % 28))],
  ["seconds from another epoch", timed((i) => seconds(i) - 946_684_800)],
  ["one row of another form", column("fired TEXT", (i) => (i === 1500 ? "15.6.2024" : dayFirst(i)), 2000)],
  ["times of day", column("starts TEXT", (i) => `${10 + (i % 12)}:${10 + (i % 50)}`)],
]);

const marked = (definition, marker, usual = (i) => i % 60) => column(definition, (i) => (i % 7 ? usual(i) : marker));

cases("markers", [
  ["nines far above", marked("soak INTEGER", 999), "t.soak: 999 is a marker"],
  ["minus one below", marked("soak INTEGER", -1), "t.soak: -1 is a marker"],
  [
    "a rare minus one beside nines",
    marked("soak INTEGER", 999, (i) => (i % 50 === 1 ? -1 : i % 40)),
    "-1 and 999 are markers",
  ],
  ["an open end", marked("sold_on DATE", "9999-12-31", day), "'9999-12-31' is a marker, not a real date"],
  ["a word for nothing", marked("mould TEXT", "N/A", (i) => `m-${i}`), "'N/A' stands for a missing value"],
  ["nines within the range", marked("soak INTEGER", 99, (i) => i % 99)],
  ["nines in two rows", column("soak INTEGER", (i) => (i < 2 ? 999 : i % 60))],
  ["a price", marked("price INTEGER", 999, (i) => 100 + i)],
  ["a figure that may fall", marked("balance INTEGER", -1)],
  ["one of a few codes", marked("cone INTEGER", 99, (i) => i % 4)],
  ["old dates that are real", column("built DATE", (i) => `${1800 + i}-01-01`)],
]);

const keyed = (name, rows) => table(name, "id INTEGER PRIMARY KEY", rows, (i) => [i + 1]);
const child = (name, definition, value) =>
  table(name, `id INTEGER PRIMARY KEY, ${definition}`, 120, (i) => [i, value(i)]);
const KILNS = table("kilns", "id INTEGER PRIMARY KEY, plate_no INTEGER", 30, (i) => [i + 1, i + 21]);
const LOADS = table("loads", "site VARCHAR(9), load_no INTEGER", 60, (i) => [turns("east", "west")(i), i >> 1]);
const shelves = (site) =>
  table("shelves", `id INTEGER, ${site} VARCHAR(9), load_no INTEGER`, 120, (i) => [
    i,
    turns("east", "west")(i),
    i >> 2,
  ]);
const SITES = "loads.site: Possible values";

cases("joins", [
  [
    "a name and its values",
    keyed("kilns", 5) + child("pots", "kiln_id INTEGER", (i) => 1 + (i % 5)),
    "pots.kiln_id: Refers to kilns.id: join on `pots.kiln_id = kilns.id`.",
  ],
  [
    "a second key, where the first overlaps",
    KILNS + child("pots", "kiln_ref INTEGER", (i) => 21 + (i % 30)),
    "join on `pots.kiln_ref = kilns.plate_no`. Do not join on kilns.id.",
  ],
  [
    "codes with no word for a key",
    table("glazes", "code TEXT PRIMARY KEY", 4, (i) => [`G${i}`]) + child("pots", "glaze TEXT", (i) => `G${i % 4}`),
    "pots.glaze: Refers to glazes.code",
  ],
  [
    "a number that each site hands out",
    LOADS + shelves("site"),
    "`shelves.load_no = loads.load_no AND shelves.site = loads.site`. Every part is needed.",
    SITES,
  ],
  ["the site under another name", LOADS + shelves("works"), "AND shelves.works = loads.site`", SITES],
  ["a declared key", keyed("kilns", 5) + child("pots", "kiln_id INTEGER REFERENCES kilns (id)", (i) => 1 + (i % 5))],
  ["many orphans", keyed("kilns", 5) + child("pots", "kiln_id INTEGER", (i) => 1 + (i % 9))],
  ["values with no name", keyed("kilns", 50) + child("pots", "height INTEGER", (i) => 1 + (i % 50))],
  [
    "a parent that repeats",
    child("kilns", "kiln_no INTEGER", turns(7, 8)) + child("pots", "kiln_no INTEGER", turns(7, 8)),
  ],
  [
    "two keys that both fit",
    table("kilns", "id INTEGER PRIMARY KEY, plate_no INTEGER", 30, (i) => [i + 1, 30 - i]) +
      child("pots", "kiln_ref INTEGER", (i) => 1 + (i % 30)),
  ],
  ["another thing's statuses", keyed("kiln_statuses", 4) + child("pots", "status_id INTEGER", turns(1, 2, 3))],
  ["a table's own line numbers", keyed("lines", 12) + child("order_lines", "line_no INTEGER", (i) => 1 + (i % 12))],
  ["small numbers within a long run", keyed("kilns", 500) + child("pots", "kiln_no INTEGER", (i) => 1 + (i % 15))],
]);

const FIRING = "id INTEGER, batch INTEGER, heat INTEGER, fired_on DATE";
const firing = (i) => [i, 5000 + i * 3, 1000 + (i % 70), day(i * 2)];
const FIRINGS = table("firings", FIRING, 300, firing);

cases("tables that stopped", [
  [
    "an old copy",
    FIRINGS + table("firings_old", FIRING, 150, firing),
    `firings: Use firings, not firings_old. firings_old has no rows after ${day(298)}.`,
  ],
  [
    "the same rows under other names",
    FIRINGS +
      table("bakes", "bake INTEGER, batch INTEGER, degrees INTEGER, baked DATE", 150, (i) =>
        firing(i).with(0, i + 900),
      ),
    "Use firings, not bakes.",
  ],
  ["a copy that is a week behind", FIRINGS + table("firings_old", FIRING, 296, firing)],
  ["an archive", table("firings", FIRING, 150, (i) => firing(i + 150)) + table("firings_old", FIRING, 150, firing)],
  ["another site's rows", FIRINGS + table("west_firings", FIRING, 150, (i) => firing(i).with(1, 9000 + i))],
  ["a part of the rows", FIRINGS + table("test_firings", FIRING, 50, (i) => firing(i * 3))],
  [
    "columns that the live table lacks",
    FIRINGS +
      table("firing_checks", `${FIRING}, cracks INTEGER, warp INTEGER`, 150, (i) => [...firing(i), i % 3, i % 5]),
  ],
]);

describe("learning from the data", () => {
  test("leaves out what a description says already", async () => {
    const script = FINISHES + keyed("kilns", 5) + child("pots", "kiln_id INTEGER", (i) => 1 + (i % 5));
    const descriptions = { "t.finish": "One of 'matt' or 'gloss'.", "pots.kiln_id": "Always has a row in kilns." };
    expect((await learned(await inProcess(script), { descriptions })).said).toEqual([]);
  });

  test("repeats on a view only what would surprise its reader", async () => {
    const pots = table("pots", "pot_id INTEGER PRIMARY KEY, finish TEXT, soak INTEGER", 200, (i) => [
      i,
      turns("matt", "gloss")(i),
      i % 7 ? i % 60 : 999,
    ]);
    const warehouse = await inProcess(`${pots} CREATE VIEW shop_pots AS SELECT * FROM pots;`);
    const places = async (options) => (await learned(warehouse, options)).found.map(({ claim }) => targetName(claim));
    expect(await places()).toEqual(["pots.soak", "shop_pots.soak", "pots.finish"]);
    expect(await places({ tables: ["shop_pots"] })).toContain("shop_pots.finish");
  });

  test("says that it read a sample, and gives no list from one as complete", async () => {
    const warehouse = await inProcess(FINISHES + FIRINGS + table("firings_old", FIRING, 150, firing));
    const { found, said } = await learned(warehouse, { sampleRows: 100 });
    expect(said).toEqual([expect.stringMatching(/^t.finish: Values .* must be matched exactly, such as/)]);
    expect(found[0].evidence.join(" ")).toMatch(/in a sample of \d+ rows.* may have other values/);
  });

  test("joins a personal column by counts, and shows none of its values", async () => {
    const number = (i) => `QQ${100_000 + (i % 20)}C`;
    const script =
      table("passports", "passport_no TEXT PRIMARY KEY", 20, (i) => [number(i)]) +
      child("trips", "passport_no TEXT", number);
    const { found, said } = await learned(await inProcess(script));
    expect(said).toEqual([expect.stringContaining("trips.passport_no: Refers to passports.passport_no")]);
    expect(JSON.stringify(found)).not.toContain("QQ1");
  });

  test("names what it could not read, and goes on to the end", async () => {
    const warehouse = await inProcess(FINISHES + FIRINGS + KILNS);
    const isSlow = (sql) => /FROM firings|t\.plate_no/.test(sql);
    const query = (sql, limits) =>
      isSlow(sql) ? { ok: false, kind: "timeout", message: "" } : warehouse.query(sql, limits);
    const [notes, steps] = [[], []];
    const options = { onUnread: (note) => notes.push(note), onProgress: (...step) => steps.push(step) };
    expect((await learned({ ...warehouse, query }, options)).said).toHaveLength(1);
    expect(notes).toEqual([
      "The rows of firings could not be read. A probe took more than 30 s.",
      "In kilns, plate_no could not be read.",
    ]);
    expect(steps).toEqual(range(6).map((i) => [i + 1, 6]));
  });

  test("sends three times the probes for three times the tables, however alike they are", async () => {
    async function probes(tables) {
      const columns = "id INTEGER, kiln_id INTEGER, load_no INTEGER, fired_on DATE";
      const alike = range(tables).map((n) =>
        table(`site${n}_loads`, columns, 40, (i) => [i, 1 + (i % 5), i >> 1, day(i)]),
      );
      const warehouse = await inProcess(keyed("kilns", 5) + alike.join(""));
      let sent = 0;
      const query = (...asked) => ++sent && warehouse.query(...asked);
      expect((await learned({ ...warehouse, query })).said).toHaveLength(tables);
      return sent;
    }
    expect(await probes(30)).toBeLessThanOrEqual((await probes(10)) * 3);
  });

  test("ends in proposals, and in a note on a table that cannot be read", async () => {
    const broken = "CREATE VIEW broken AS SELECT id FROM t WHERE abs(-9223372036854775807 - 1 + id) > 0;";
    const { proposals, notes } = await learn(await observatory({ more: marked("soak INTEGER", 999) + broken }));
    expect(notes).toEqual([expect.stringContaining("The rows of broken could not be read.")]);
    expect(proposals.flatMap(({ changes }) => changes.map(({ after }) => after))).toEqual([
      expect.stringContaining("999 is a marker"),
    ]);
  });
});

const POTTERY = [
  KILNS,
  LOADS,
  shelves("site"),
  FIRINGS,
  table("firings_old", FIRING, 150, firing),
  table(
    "pots",
    "id INTEGER PRIMARY KEY, kiln_ref INTEGER, clay VARCHAR(20), soak DECIMAL(6, 1), sold_on DATE, thrown VARCHAR(10), email VARCHAR(20)",
    1000,
    (i) => [
      i,
      21 + (i % 30),
      turns("Stoneware", "STONEWARE", "Bone")(i),
      i % 7 ? i % 60 : 999.9,
      i % 9 ? day(i) : "9999-12-31",
      dayFirst(i),
      turns("a@example.com", "b@example.com")(i),
    ],
  ),
].join("");

onEachEngine(({ warehouse }) => {
  test("learns each kind of claim, from whole tables and from samples", async () => {
    const [opened, notes] = [await open(await warehouse(POTTERY)), []];
    const wanted = [
      "firings: Use firings, not firings_old.",
      "loads.site: Possible values, exactly as stored: 'east', 'west'.",
      "both mean the same thing.",
      "pots.kiln_ref: Refers to kilns.plate_no",
      "pots.soak: 999.9 is a marker",
      "pots.sold_on: '9999-12-31' is a marker",
      "pots.thrown: Stored as text with a date in the form DD/MM/YYYY",
      "shelves.load_no: Leads to loads",
    ].map((text) => expect.stringContaining(text));
    const onUnread = (note) => notes.push(note);
    expect((await learned(opened, { onUnread })).said.sort()).toEqual(wanted);
    const { found, said } = await learned(opened, { onUnread, sampleRows: 500, tables: ["pots"] });
    expect(said.sort()).toEqual(wanted.slice(2, 7));
    for (const { evidence } of found) expect(evidence.join(" ")).toContain("a sample of");
    expect(notes).toEqual([]);
  });
});
