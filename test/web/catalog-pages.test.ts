import { expect, test } from "vitest";
import { propose } from "../../src/app/healing/propose.js";
import { operatorLink } from "../../src/server/sign-up.js";
import { CHROMIUM, inspect, openPage } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { observatory } from "../support/observatory.js";
import { shared } from "../support/scratch.js";
import { openSite } from "../support/site.js";
import { digestIn, idIn } from "../support/web-user.js";

const PLAIN = [
  "snake_case_names and __loaded__ or _fivetran_synced_",
  "a * b * c, or frames*span*2",
  "<5 is dim, and >90 is bright",
  "> 5 is late",
  "# of frames",
  "COUNT(*) / COUNT(*) over t.*, u.*",
  "'*' is all, and '*' alone",
  String.raw`^\d+\.\d+$ in C:\logs`,
  "arr[0](x) in schema.yml",
  "[run](javascript:alert(1)) <b>as it is</b>",
];
const GUIDE = `# One row per shutter opening

Kept **for ever**, see [the log](https://wiki.example.com/log).
![dome](https://wiki.example.com/dome.png)

| Grade | Use |
|---|---|
| \`A\` | Science |

- First
- Second`;
const CATALOG = {
  tables: [
    {
      name: "exposures",
      description: GUIDE,
      owners: ["Night Crew"],
      columns: [
        { name: "span", description: "How long the shutter stayed open, in seconds.", tags: ["timing"] },
        { name: "sky", description: "| Sky | Use |\n|---|---|\n| Clear | All |. Approved later." },
        { name: "snr", terms: ["Seeing"] },
        { name: "lost", description: PLAIN.join("\n\n") },
      ],
      checks: [
        { check: "not_null", column: "span" },
        { check: "range", column: "snr", min: 0, name: "snr is positive" },
        { check: "row_count", min: 1 },
        { check: "relationship", column: "dome_id", table: "domes", references: "id" },
      ],
    },
    { name: "domes", owners: ["Builders"], description: "Where the shutter is." },
  ],
  terms: [{ name: "Seeing", definition: "How *steady* the air is." }],
  documents: [{ title: "Night rules", text: "## Before dusk\n\nOpen the **vents**.", tables: ["domes"] }],
};
const VIEWS = [1, 2, 3, 4].map((n) => `CREATE VIEW v${n} AS SELECT span FROM ${n > 1 ? `v${n - 1}` : "exposures"};`);

const world = shared(async () => {
  const workspace = await observatory({ catalog: CATALOG, more: VIEWS.join("\n") });
  const served = await openSite({ workspace });
  return { ...served, workspace, user: await served.operator() };
});

const mainOf = ({ html }) => html.slice(html.indexOf("<main"));
const titlesIn = (page) =>
  [...mainOf(page).matchAll(/class="title" href="\/catalog\/table\?name=(\w+)/g)].map(([, name]) => name);

test.each([
  ["seconds", ["exposures"], /Column span ?: How long the shutter stayed open, in seconds/],
  ["SECONDS shutter", ["exposures"], /Column span/],
  ["timing", ["exposures"], /Column span ?, tag: timing/],
  ["crew night", ["exposures"], /Owner: Night Crew/],
  ["seeing", ["exposures"], /Terms 1.*Column snr ?, term: Seeing/],
  ["shutter builders", ["domes"], /Where the shutter is/],
  ["dome", ["domes", "exposures"], /Column dome _id/],
  ["seconds builders", [], /Nothing has those words/],
  ["vents", [], /They are found under Documents/],
  ["(*", ["exposures"], /Column lost/],
])("a search for %j finds %j, and says where", async (search, tables, where) => {
  const page = await world.user.get(`/catalog?${new URLSearchParams({ search })}`);
  expect([titlesIn(page), page.text]).toEqual([tables, expect.stringMatching(where)]);
});

test.each([
  ["ALTER TABLE exposures DROP COLUMN span", ["not_null on exposures.span"]],
  ["ALTER TABLE exposures RENAME COLUMN SNR TO ratio", ["snr is positive"]],
  ["ALTER TABLE domes DROP COLUMN id", ["relationship on exposures.dome_id"]],
  ["ALTER TABLE domes RENAME TO houses", ["relationship on exposures.dome_id"]],
  ["ALTER TABLE exposures DROP COLUMN sky", []],
  [
    "DROP TABLE exposures",
    ["not_null on exposures.span", "snr is positive", "row_count on exposures", "relationship on exposures.dome_id"],
  ],
])("%s is listed as breaking the declared checks %j", async (sql, checks) => {
  const { text } = await world.user.submit("/impact", { sql });
  expect(
    [...text.matchAll(/Assertion (.+?) It checks [\w. ]+?\. (breaks|may change)/g)].map((m) => m.slice(1)),
  ).toEqual(checks.map((name) => [name, "breaks"]));
});

test("an impact review goes as many hops as its field says", async () => {
  const [{ user }, sql] = [world, "ALTER TABLE exposures DROP COLUMN span"];
  const deepest = async (path, form) =>
    (await user.submit(path, form)).text
      .match(/(?<=hop )\d/g)
      .sort()
      .at(-1);
  expect([
    await deepest("/impact", { sql }),
    await deepest("/impact", { sql, hops: "3" }),
    await deepest("/impact/pick", { table: "exposures", column: "span", change: "drop", hops: "1" }),
  ]).toEqual(["4", "3", "1"]);
  for (const hops of ["0", "many", "2.5"])
    expect(await user.submit("/impact", { sql, hops })).toMatchObject({
      status: 422,
      text: expect.stringMatching(/DROP COLUMN span.*Give a whole number/),
    });
});

test("editing an owner offers the catalog's owners", async () => {
  const { proposal } = await propose(world.workspace, "bands", { owner: "Night Crew" });
  const page = await world.user.get(`/review/${proposal.id}`);
  expect([...page.html.matchAll(/<option value="([^"]+)"( selected)?/g)].map((match) => match.slice(1))).toEqual([
    ["Builders", undefined],
    ["Night Crew", " selected"],
  ]);
  const edited = await world.user.submit(`${page.path}/edit`, { digest: digestIn(page), owner: "Builders" });
  expect(edited.html).toContain("<ins>Builders</ins>");
});

describeWith(CHROMIUM, "in Chromium", () => {
  test("Markdown is rendered where it is read, plain text stays as it is, and a diff keeps every character", async () => {
    const page = await openPage(world.address);
    const fetched = [];
    page.on("request", (request) => request.url().startsWith(world.address) || fetched.push(request.url()));
    await page.route(/example\.com/, (route) => route.abort());
    await page.goto(`/operator/${await operatorLink(world.site)}`);
    await page.getByRole("navigation", { name: "Main" }).waitFor();
    const texts = (selector) => page.locator(`main .markdown ${selector}`).allTextContents();

    await page.goto("/catalog?search=shutter+seconds");
    expect(await page.locator("mark").allTextContents()).toEqual(["shutter", "Second", "shutter", "seconds"]);
    await inspect(page, "catalog-search");
    await page.getByRole("link", { name: "span" }).click();
    expect(await page.locator("li:target").innerText()).toContain("in seconds");
    expect([await texts("h3"), await texts("strong"), await texts("td"), await texts("li")]).toEqual([
      ["One row per shutter opening"],
      ["for ever"],
      ["A", "Science", "Clear", "All"],
      ["First", "Second"],
    ]);
    expect(await page.locator("main .markdown a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://wiki.example.com/log",
      "https://wiki.example.com/dome.png",
    ]);
    expect(await page.locator("#column-lost .markdown p").allTextContents()).toEqual(PLAIN);
    expect(await page.locator("#column-lost .markdown p *").count()).toBe(0);
    expect(await page.locator("#column-sky .markdown p").allTextContents()).toEqual(["Approved later."]);
    await inspect(page, "table-markdown");
    await page.goto("/catalog?show=terms");
    expect(await texts("em")).toEqual(["steady"]);
    await page.goto("/catalog?show=documents&search=vents");
    await page.getByText("Night rules").click();
    expect(await texts("h3")).toEqual(["Before dusk"]);
    await inspect(page, "catalog-documents");

    const { proposal } = await propose(world.workspace, "exposures", { text: "It is **big**." });
    await page.goto(`/review/${proposal.id}`);
    expect(await page.locator(".change").innerText()).toMatch(/\| Grade \| Use \|.*It is \*\*big\*\*\./s);

    const review = await world.user.submit("/impact", { sql: "ALTER TABLE exposures DROP COLUMN good_frames" });
    await page.goto(`/review/${idIn(review, "p")}`);
    expect(await texts("th")).toEqual(["Points", "For", "Evidence"]);
    expect(await page.locator(".document").innerText()).toMatch(/^Decision: [^|#\\]*exposures\.good_frames[^|#\\]*$/);
    await inspect(page, "impact-decision");
    await page.goto("/impact");
    await page.getByLabel("Migration").fill("ALTER TABLE exposures DROP COLUMN span");
    await page.getByLabel("Hops").fill("2");
    await inspect(page, "impact-hops");
    await page.getByRole("button", { name: "Trace it" }).click();
    await page.getByText("The lineage goes on past 2 hops").waitFor();
    await inspect(page, "impact-checks");
    await page.getByRole("button", { name: "Trace it for 4 hops" }).click();
    await page.getByText("hop 4").first().waitFor();
    expect(fetched).toEqual([]);
  });
});
