import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tableNames } from "../../src/server/connections/table-names.js";
import { dropStaleCopies } from "../../src/server/worker/housekeeping.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { noticesIn } from "../support/advice.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { TOKEN } from "../support/gms.js";
import { describeWith } from "../support/needs.js";
import { observatoryFolder } from "../support/observatory.js";
import { whenDone } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";
import { digestIn, idIn } from "../support/web-user.js";

const logFile = async () => new File([readFileSync(join(await observatoryFolder(), "log.db"))], "log.db");
const csv = (name, text = "id,fruit\n1,quince\n") => new File([text], name);
const LONG = "Quarterly revenue by region and product line, as restated after the audit of 2024";

async function openMember(setup) {
  const { site, member } = await openSite({ settings: LOOPBACK_ALLOWED, filled: false, ...setup });
  const user = await member("owl@example.com");
  const { id } = await site.db
    .selectFrom("workspaces")
    .select("id")
    .where("connections", "is not", null)
    .executeTakeFirst();
  const home = site.folder(id);
  return {
    ...{ site, user, home },
    upload: async (...files) => noticesIn(await user.submit("/settings/upload", { files })).join("\n"),
    tables: async () => [...new Set((await user.get("/catalog")).html.match(/(?<=table\?name=)\w+/g))],
    /** The endings of the workspace's files. */
    onDisk: () =>
      readdirSync(home, { recursive: true })
        .filter((name) => statSync(join(home, name)).isFile())
        .map((name) => name.replace(/.*[\\/](files_\w+)?/, ""))
        .sort(),
  };
}

test.each([
  [["Sales Report (1).csv"], ["sales_report"]],
  [
    ["Week (1).csv", "Week (2).csv", "Budget (2024).csv"],
    ["week_1", "week_2", "budget_2024"],
  ],
  [
    ["orders (1).csv", "orders.csv", "Orders.parquet"],
    ["orders_1", "orders", "orders_2"],
  ],
  [
    ["2024 sales.csv", "_raw.parquet", "---.csv", "Größe & Maß.tsv"],
    ["table_2024_sales", "raw", "untitled", "größe_maß"],
  ],
  [
    [`${LONG}.csv`, `${LONG} b.csv`],
    [
      "quarterly_revenue_by_region_and_product_line_as_restated",
      "quarterly_revenue_by_region_and_product_line_as_restated_2",
    ],
  ],
  [
    ["Customers.csv", "order-items.csv"],
    ["Customers", "order-items"],
  ],
])("the files %j are the tables %j, where order-items is one already", (files, tables) => {
  const names = tableNames(files, ["order-items"]);
  expect(files.map((file) => names.get(file))).toEqual(tables);
});

test("an upload's tables get sensible names, and a note wherever one was changed or guessed", async () => {
  const { user, upload, tables } = await openMember();
  const said = await upload(
    csv("Sales Report (1).csv"),
    csv(`${LONG}.csv`),
    csv("pears.csv"),
    csv("bare.csv", "1,Zelda\n2,Ann\n"),
  );
  expect(said).toMatch(
    /^warn: "Sales Report \(1\)\.csv" is the table sales_report\. "Quarterly .* is the table quarterly_\w+\. bare\.csv:1: .*kept as data.*\ngood: /,
  );
  expect(said).not.toContain("pears");
  expect(await tables()).toEqual([
    "bare",
    "pears",
    "quarterly_revenue_by_region_and_product_line_as_restated",
    "sales_report",
  ]);
  const asked = (sql) => user.submit("/ask", { question: "How many rows does bare have?", sql });
  expect((await asked("SELECT 2")).text).toMatch(/\bpass\b/i);
  // No name tells what these are.
  expect((await asked("SELECT column_2 FROM bare ORDER BY column_1")).text).not.toContain("Zelda");

  const suite = await user.submit("/suites", { file: new File(['[{"question": "Why?"}]'], `${LONG} (1).json`) });
  expect(suite.text).toContain(`${LONG} (1)`);
});

test("no copy is left of an upload that is replaced, refused or removed, and the catalog's text returns with its table", async () => {
  const { user, upload, tables, onDisk } = await openMember();
  await upload(csv("apples.csv"));
  await user.submit("/catalog/import", {
    files: csv("d.csv", "table,column,description\napples,fruit,Picked by hand.\n"),
  });
  await upload(csv("pears.csv"));
  expect(onDisk()).toEqual([".duckdb", ".notes", "pears.csv"]);
  expect(await upload(csv("plums.csv"), csv("broken.csv", 'a,b\n1,"2\n'))).toMatch(
    /^bad: broken\.csv:2: .* upload all of the files again\. The warehouse is still pears\.csv\.$/,
  );
  expect(onDisk()).toEqual([".duckdb", ".notes", "pears.csv"]);
  await upload(await logFile());
  expect(onDisk()).toEqual(["log.db"]);
  expect((await user.submit("/settings/disconnect")).text).toContain("Now: None");
  expect([onDisk(), await tables()]).toEqual([[], []]);
  await upload(csv("apples.csv"));
  expect((await user.get("/catalog/table?name=apples")).text).toContain("Picked by hand.");
});

test("nor of one that was overtaken or cancelled before its turn, or that an earlier release left behind", async () => {
  const { site, user, home, onDisk, tables } = await openMember({ jobs: false });
  await user.post("/settings/upload", { files: csv("apples.csv") });
  const { location } = await user.post("/settings/upload", { files: csv("pears.csv") });
  expect(onDisk()).toEqual(["pears.csv"]);
  await user.post(`${location}/cancel`);
  const worker = await startWorker(site, { info() {}, error: (error) => expect.soft(error).toBeUndefined() });
  whenDone(worker.close);
  await expect.poll(onDisk, { timeout: 60_000 }).toEqual([]);
  await user.submit("/settings/sync");
  expect(await tables()).toEqual([]);

  await user.submit("/settings/upload", { files: await logFile() });
  for (const old of ["uploads/1000-0a/old.csv", ".metamend/cache/files_0a.duckdb"]) {
    mkdirSync(join(home, old, ".."), { recursive: true });
    writeFileSync(join(home, old), "");
  }
  await dropStaleCopies(site);
  expect(onDisk()).toEqual(["log.db"]);
});

describeWith(DATAHUB_MCP, "with DataHub", () => {
  const hub = useDataHub({ http: true });

  test("the catalog follows the warehouse whichever comes and goes first, and a proposal stays with its catalog", async () => {
    await observatoryOnDataHub(hub);
    const { user, upload, tables } = await openMember();
    const dataHub = async (form) =>
      noticesIn(await user.submit("/settings/datahub", { via: "mcp", ...form })).join("\n");
    const connect = (more) => dataHub({ address: hub.server.url, token: TOKEN, database: "log", ...more });
    const propose = async (column, text) =>
      `/review/${idIn({ html: (await user.submit("/catalog/propose", { table: "domes", column, text })).path }, "p")}`;
    const approve = async (path) => user.submit(`${path}/approve`, { digest: digestIn(await user.get(path)) });

    expect(await connect({ platform: "sqlite" })).toMatch(/^warn: It answered, and there is no warehouse/);
    await upload(csv("apples.csv"));
    expect(await dataHub({ address: "" })).toMatch(/embedded catalog is used.*The catalog has 1 table/);
    expect(await tables()).toEqual(["apples"]);

    await upload(await logFile());
    const [applied, waiting] = [
      await propose("site", "The mountain that it stands on."),
      await propose("name", "What the crew calls it."),
    ];
    await approve(applied);
    expect(await connect()).toContain("Both have the same 6 tables");
    expect((await user.get(waiting)).text).toMatch(/^(?!.*Approve\b).*made for the embedded catalog.*Draft it again/);
    expect((await user.submit(`${applied}/revert`, { reason: "No." })).text).toContain("made for the embedded catalog");
    await approve((await user.submit(`${waiting}/redraft`)).path.replace(/\?.*/, ""));
    expect(fieldIn(hub.gms, "domes", "name").edited).toBe("What the crew calls it.");

    expect(await upload(csv("pears.csv"))).toMatch(/^warn: .*0 tables in both/);
    await dataHub({ address: "" });
    expect(await tables()).toEqual(["pears"]);
    await upload(await logFile());
    expect((await user.get("/catalog/table?name=domes")).text).toContain("The mountain that it stands on.");
  });
});
