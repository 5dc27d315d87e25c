import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { allowsHost } from "../../src/io/net/fence.js";
import { MARIADB, PASSWORD, POSTGRES } from "../support/databases.js";
import { DATAHUB_MCP, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { openai } from "../support/fake-models.js";
import { TOKEN } from "../support/gms.js";
import { describeWith } from "../support/needs.js";
import { OBSERVATORY, observatoryFolder } from "../support/observatory.js";
import { serve } from "../support/server.js";
import { sharedServer } from "../support/shared-servers.js";
import { openSite } from "../support/site.js";
import { LOOPBACK_ALLOWED } from "../support/tenant.js";

const EMAIL = "owl@example.com";
const logFile = async (name = "log.db") => new File([readFileSync(join(await observatoryFolder(), "log.db"))], name);

// A pure function: nothing connects to any of these.
test.each(
  `127.0.0.1 127.8.8.8 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
  ::1 :: fe80::1 fd00::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 64:ff9b::a00:1 2002:a00:1::`.split(/\s+/),
)("%s is not public", (address) => {
  expect(allowsHost(["public"], "db.example.com", address)).toBe(false);
});

test.each([
  [["public"], "db.example.com", "93.184.216.34", true],
  [["public"], "db.example.com", "2606:2800:220:1::1", true],
  [["10.1.0.0/16"], "db", "10.1.2.3", true],
  [["10.1.0.0/16"], "db", "10.2.2.3", false],
  [["10.1.2.3"], "db", "::ffff:10.1.2.3", true],
  [["DB.internal"], "db.internal.", "10.0.0.1", true],
  [["*.corp.example"], "db.corp.example", "10.0.0.1", true],
  [["*.corp.example"], "evilcorp.example", "10.0.0.1", false],
  [[], "db.example.com", "93.184.216.34", false],
])("with %j, %s at %s is allowed: %s", (rules, host, address, allowed) => {
  expect(allowsHost(rules, host, address)).toBe(allowed);
});

test("by default a user reaches nothing on loopback, by address or by name, and the operator does", async () => {
  const target = await serve(() => ({ body: { sql: "SELECT 1" } }));
  const { member, operator } = await openSite({
    settings: { agent: { url: target.url }, limits: { modelRetries: 0 } },
  });
  const user = await member(EMAIL);
  await user.submit("/settings/upload", { files: await logFile() });
  for (const host of ["127.0.0.1", "localhost"]) {
    const at = `${host}:${new URL(target.url).port}`;
    const forms = [
      ["agent", { endpoint: `http://${at}/` }],
      ["model", { provider: "openai", name: "m", baseUrl: `http://${at}/v1` }],
      ["datahub", { via: "mcp", address: `http://${at}/mcp` }],
      ["datahub", { via: "mcp", address: "" }],
      ["warehouse", { url: `postgresql://me@${at}/db` }],
      ["warehouse", { url: `mysql://me@${at}/db` }],
    ];
    for (const [section, form] of forms) {
      const { text } = await user.submit(`/settings/${section}`, form);
      if (form.address !== "") expect(text, `${section} ${host}`).toContain(`does not connect to ${host}`);
    }
  }
  expect(target.requests).toEqual([]);
  expect((await (await operator()).submit("/settings/test", { connection: "agent" })).text).toContain(
    "answered with SQL",
  );
});

test("no setting names a path, a socket or a command", async () => {
  const { member, site } = await openSite({ settings: LOOPBACK_ALLOWED, filled: false });
  const user = await member(EMAIL);
  const own = join(site.project.place.dir, "log.db");
  for (const [section, form, problem] of [
    ["warehouse", { url: own }, "must look like"],
    ["warehouse", { url: `postgresql://me@db.invalid/db?sslrootcert=${own}` }, "may not name a file"],
    [
      "warehouse",
      { url: `postgresql://me@db.invalid/db?host=${site.project.place.dir}` },
      "may not name a file or a socket",
    ],
    ["agent", { endpoint: "command:true" }, "must be a URL"],
    ["agent", { endpoint: "https://agent.invalid/?key=abc" }, "its own field"],
    ["model", { provider: "command", name: "true" }, "Choose one"],
    ["model", { provider: "shared" }, "does not share"],
    ["datahub", { via: "gms", address: "https://datahub.invalid/api/gms" }, "starts a program"],
  ]) {
    expect(await user.submit(`/settings/${section}`, form), JSON.stringify(form)).toMatchObject({
      status: 422,
      text: expect.stringContaining(problem),
    });
  }
});

test("the operator's key is used only when shared, and only at the operator's endpoint", async () => {
  const [theirs, mine] = [
    await serve(() => openai.reply({ sql: "SELECT 1" })),
    await serve(() => openai.reply({ sql: "SELECT 1" })),
  ];
  const { member } = await openSite({
    filled: false,
    env: openai.env(theirs.url, "operators-key-0123"),
    settings: { model: openai.spec, server: { ...LOOPBACK_ALLOWED.server, shareModel: true } },
  });
  const user = await member(EMAIL);
  expect([
    (await user.submit("/settings/test", { connection: "model" })).text.includes("There is none"),
    theirs.requests.length,
  ]).toEqual([true, 0]);
  expect((await user.submit("/settings/model", { provider: "shared", baseUrl: mine.url })).text).toContain(
    "answered as fake-1-0301",
  );
  await user.submit("/settings/upload", { files: await logFile() });
  await user.submit("/settings/agent", { endpoint: mine.url, value: "${OPENAI_API_KEY}" });
  await user.submit("/settings/model", { provider: "openai", name: "m", baseUrl: mine.url });
  const sent = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  expect([sent(theirs), sent(mine)]).toEqual([["Bearer operators-key-0123"], ["${OPENAI_API_KEY}", undefined]]);
});

test("a failure of the operator's shared model is not put down to the member's settings", async () => {
  const { url } = await serve(() => ({ status: 401, body: { error: "No." } }));
  const settings = { model: openai.spec, server: { shareModel: true } };
  const user = await (await openSite({ filled: false, env: openai.env(url, "operators-key"), settings })).member(EMAIL);
  const { text } = await user.submit("/settings/model", { provider: "shared" });
  expect(text).toContain("refused the key (HTTP 401: No). This is the operator's model. Tell them");
});

test("a saved key is kept by an empty field, and not sent to a new address", async () => {
  const [first, second] = [
    await serve(() => openai.reply({ sql: "SELECT 1" })),
    await serve(() => openai.reply({ sql: "SELECT 1" })),
  ];
  const user = await (await openSite({ settings: LOOPBACK_ALLOWED, filled: false })).member(EMAIL);
  for (const [baseUrl, key] of [
    [first.url, "my-key"],
    [first.url, ""],
    [second.url, ""],
  ])
    await user.submit("/settings/model", { provider: "openai", name: "m", baseUrl, key });
  expect([...first.requests, ...second.requests].map(({ headers }) => headers.authorization)).toEqual([
    "Bearer my-key",
    "Bearer my-key",
    undefined,
  ]);
});

test("an upload replaces the last, whatever it is called, and a bad one changes nothing", async () => {
  const { member, site } = await openSite({ settings: { limits: { importMegabytes: 1 } }, filled: false });
  const user = await member(EMAIL);
  const upload = async (files) => (await user.submit("/settings/upload", { files })).text;
  await upload(new File(["channel\nWeb\n"], "orders.csv"));
  expect(await upload(new File(["nonsense"], "a.db"))).toContain("Choose one DuckDB or SQLite file");
  expect(await upload(new File([Buffer.alloc(2 ** 21, "a")], "big.csv"))).toContain("more than 1 MB");
  expect((await user.get("/catalog")).text).toContain("orders");
  expect(await upload(new File([""], "empty.csv"))).toMatch(/empty.csv.*Now: orders.csv/);
  expect(await upload(await logFile("../../../escaped.db"))).toContain("The catalog has 6 tables");
  expect((await user.get("/catalog")).text).toMatch(/Tables 6 Stale tables 0 Terms 0/);
  const [workspace] = readdirSync(join(site.project.place.dir, ".metamend", "workspaces"));
  const [only, more] = readdirSync(join(site.folder(workspace), "uploads"));
  expect([existsSync(join(site.folder(workspace), "uploads", only, "escaped.db")), more]).toEqual([true, undefined]);
});

describeWith(DATAHUB_MCP, "a user's own DataHub", () => {
  const hub = useDataHub({ http: true });

  test("is tested, read and linked to", async () => {
    await observatoryOnDataHub(hub, { catalog: { tables: [{ name: "domes", description: "From DataHub." }] } });
    const user = await (await openSite({ settings: LOOPBACK_ALLOWED, filled: false })).member(EMAIL);
    await user.submit("/settings/upload", { files: await logFile() });
    const saved = await user.submit("/settings/datahub", {
      via: "mcp",
      address: hub.server.url,
      token: TOKEN,
      database: "log",
      pages: "https://datahub.example.com",
    });
    expect([saved.text.includes("Both have the same 6 tables"), saved.html.includes(TOKEN)]).toEqual([true, false]);
    expect((await user.get("/catalog/table?name=domes")).html).toMatch(
      /From DataHub.*href="https:\/\/datahub.example.com\/dataset\/urn%3Ali/s,
    );
  });
});

for (const [engine, needs] of [
  ["Postgres", POSTGRES],
  ["MariaDB", MARIADB],
]) {
  describeWith(needs, `a user's own ${engine}`, () => {
    test("is reached by name through the fence, over TLS, and its password is stored encrypted", async () => {
      const server = await sharedServer(needs);
      onTestFinished(server.stop);
      const url = `${(await server.database(OBSERVATORY)).url.replace("127.0.0.1", "localhost")}?sslmode=require`;
      const { member, site } = await openSite({ settings: LOOPBACK_ALLOWED, filled: false });
      const page = await (await member(EMAIL)).submit("/settings/warehouse", { url });
      expect(page.text).toContain("The catalog has 6 tables");
      const stored = await Promise.all(
        ["workspaces", "jobs"].map((table) => site.db.selectFrom(table).selectAll().execute()),
      );
      expect(page.html + JSON.stringify(stored)).not.toContain(PASSWORD.slice(0, 6));
    });
  });
}
