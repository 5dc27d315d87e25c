import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { notify } from "../../src/app/incidents/notify.js";
import { repairIncident } from "../../src/app/incidents/scan-checks.js";
import { approve, recover, reject, revert } from "../../src/app/review/decide.js";
import { redraft } from "../../src/app/review/revise.js";
import { toCatalogFile } from "../../src/catalog/import/catalog-file.js";
import { StoredIncidents } from "../../src/incidents/stored-incidents.js";
import { cli } from "../support/cli.js";
import { openai } from "../support/fake-models.js";
import { writeFiles } from "../support/folders.js";
import { checked, filesOf, scan, statusOf } from "../support/incidents.js";
import { describeIn, observatory, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const SKY = { check: "accepted_values", column: "sky", values: ["Clear", "Hazy"] };
const FIX = "UPDATE exposures SET sky = 'Hazy' WHERE sky = 'Cloudy'";
const failing = (setup) => observatory({ catalog: checked("exposures", SKY), ...setup });
const change = ({ place }, sql) => new Database(join(place.dir, "log.db")).exec(sql).close();

test("a failing check is repaired on approval, and resolved only when it passes in a later run", async () => {
  const workspace = await failing();
  const { dir } = workspace.place;
  const data = readFileSync(join(dir, "log.db"));
  const {
    incidents: [incident],
    proposal,
  } = await scan(workspace);
  expect(incident).toMatchObject({ table: "exposures", column: "sky", check: "accepted_values", status: "open" });
  expect(incident.inspection.rows).toMatchObject({
    failing: 1,
    total: 7,
    sample: [expect.arrayContaining([5, "Cloudy"])],
  });
  expect(proposal.repair.rows).toEqual({ total: 7, kept: 6, quarantined: 1 });
  expect(JSON.stringify(proposal)).not.toContain("Cloudy");
  expect((await scan(workspace)).proposal.id).toBe(proposal.id);
  expect(existsSync(join(dir, "repairs"))).toBe(false);

  const approved = await approve(workspace, proposal.id, proposal.digest);
  expect([approved.proposal.status, approved.proposal.proof]).toEqual(["applied", null]);
  const folder = join(dir, proposal.repair.folder);
  const written = readdirSync(folder, { recursive: true }).filter((name) => name.includes("."));
  expect(Object.fromEntries(written.map((name) => [name, readFileSync(join(folder, name), "utf8")]))).toEqual(
    filesOf(proposal),
  );
  expect((await workspace.catalog.read()).documents).toMatchObject([
    { text: proposal.changes[0].after, tables: ["exposures"] },
  ]);
  expect(readFileSync(join(dir, "log.db")).equals(data)).toBe(true);
  expect(await statusOf(workspace, incident)).toBe("awaiting_validation");
  expect((await scan(workspace)).incidents).toMatchObject([
    { id: incident.id, status: "awaiting_validation", stillFailing: true, proposal: proposal.id },
  ]);

  change(workspace, FIX);
  expect(await statusOf(workspace, incident)).toBe("awaiting_validation");
  await scan(workspace);
  expect(await statusOf(workspace, incident)).toBe("resolved");
  change(workspace, "UPDATE exposures SET sky = 'Fog'");
  const [again] = (await scan(workspace)).incidents;
  expect([again.id === incident.id, again.inspection.earlier.length]).toEqual([false, 1]);
});

test("a check that cannot run neither opens nor resolves an incident", async () => {
  const workspace = await observatory({ catalog: checked("exposures", SKY, { check: "not_null", column: "gone" }) });
  const first = await scan(workspace);
  expect([first.tally, first.notes]).toEqual([
    { pass: 0, fail: 1, error: 1 },
    [expect.stringMatching(/could not run.*no exposures\.gone/)],
  ]);
  change(workspace, "ALTER TABLE exposures RENAME sky TO weather");
  expect(await scan(workspace)).toMatchObject({ tally: { error: 2 }, incidents: [{ status: "open" }] });
});

test("a check that is loosened until it passes resolves nothing", async () => {
  const workspace = await failing();
  const [incident] = (await scan(workspace)).incidents;
  await describeIn(workspace, checked("exposures", { ...SKY, values: [...SKY.values, "Cloudy"] }));
  await scan(workspace);
  expect(await statusOf(workspace, incident)).toBe("dismissed");
});

test("a dismissed check stays quiet until it has passed", async () => {
  const workspace = await failing();
  const { incidents, proposal } = await scan(workspace);
  const dismissed = await new StoredIncidents(workspace.store).dismiss(
    incidents[0].id,
    "Ask owl@example.com",
    "tester",
  );
  expect(dismissed.reason).toBe("Ask [masked]");
  expect([(await scan(workspace)).incidents, (await workspace.proposals.get(proposal.id)).status]).toEqual([
    [],
    "superseded",
  ]);
  change(workspace, FIX);
  await scan(workspace);
  change(workspace, "UPDATE exposures SET sky = 'Fog'");
  expect([(await scan(workspace)).incidents.length, await statusOf(workspace, incidents[0])]).toEqual([1, "dismissed"]);
});

test.each([
  [
    "changed",
    "proposal_altered",
    ({ store }, { id }) =>
      store.db
        .updateTable("proposals")
        .set((row) => ({ body: row.fn("replace", ["body", row.val("CREATE VIEW"), row.val("DROP TABLE")]) }))
        .where("id", "=", id)
        .execute(),
  ],
  ["replayed after its check passed", "proposal_not_pending", (workspace) => change(workspace, FIX) && scan(workspace)],
  [
    "replayed after a revert",
    "proposal_not_pending",
    (workspace, { id }) => approve(workspace, id).then(() => revert(workspace, id)),
  ],
  [
    "ungrounded",
    "repair_ungrounded",
    (workspace) => change(workspace, "ALTER TABLE exposures DROP sky") && syncCatalog(workspace),
  ],
])("a proposal that is %s is refused", async (_, code, spoil) => {
  const workspace = await failing();
  const { proposal } = await scan(workspace);
  await spoil(workspace, proposal);
  await expect(approve(workspace, proposal.id)).rejects.toMatchObject({ code });
  expect([existsSync(join(workspace.place.dir, "repairs")), (await workspace.catalog.read()).documents]).toEqual([
    false,
    [],
  ]);
});

test("a second approval writes nothing, and someone's file is never written over or removed", async () => {
  const workspace = await failing();
  const { incidents, proposal } = await scan(workspace);
  const [patch] = proposal.changes.filter(({ name }) => name.endsWith(".patch"));
  await approve(workspace, proposal.id);
  await expect(approve(workspace, proposal.id)).rejects.toMatchObject({ code: "proposal_not_pending" });
  writeFiles(workspace.place.dir, { [patch.name]: "mine" });
  await expect(revert(workspace, proposal.id)).rejects.toMatchObject({ code: "edited_since" });
  writeFiles(workspace.place.dir, { [patch.name]: patch.after });
  await revert(workspace, proposal.id);
  expect(await statusOf(workspace, incidents[0])).toBe("open");

  const { proposal: next } = await redraft(workspace, proposal.id);
  writeFiles(workspace.place.dir, { [next.changes[1].name]: "mine" });
  await expect(approve(workspace, next.id)).rejects.toMatchObject({ code: "proposal_stale" });
  expect(readFileSync(join(workspace.place.dir, next.changes[1].name), "utf8")).toBe("mine");
});

test("a write that was cut short is finished, with one notice", async () => {
  const workspace = await failing();
  const { proposal } = await scan(workspace);
  const { write } = workspace.catalog;
  workspace.catalog.write = async (...args) =>
    Promise.reject(await write.apply(workspace.catalog, args).then(() => new Error("cut")));
  await expect(approve(workspace, proposal.id)).rejects.toThrow("cut");
  workspace.catalog.write = write;
  await recover(workspace);
  const written = proposal.changes.slice(1).map(({ name }) => existsSync(join(workspace.place.dir, name)));
  expect(written).toEqual(Array(4).fill(true));
  expect(await notify(workspace)).toMatchObject([{ event: "repair_approved" }]);
});

test("each rejection leads to the plan's next option, and the last to none", async () => {
  const workspace = await failing();
  const offered = [];
  for (let found = await scan(workspace); found.proposal.status === "pending"; found = await scan(workspace)) {
    offered.push([found.proposal.repair.option, found.proposal.memory.length]);
    await reject(workspace, found.proposal.id, `Not ${found.proposal.repair.option}`);
  }
  expect(offered).toEqual([
    ["quarantine", 0],
    ["blank", 1],
    ["hold", 2],
  ]);
  const [{ id, problem }] = (await scan(workspace)).incidents;
  expect(problem).toMatch(/turned down each option/);
  expect((await repairIncident(workspace, id, { option: "blank" })).proposal.repair.rows).toEqual({
    total: 7,
    kept: 7,
    quarantined: 1,
  });
  expect((await scan(workspace)).incidents[0].problem).toBeNull();
  await expect(repairIncident(workspace, id, { option: "reshape" })).rejects.toThrow(/does not suit/);
});

test("notices wait while the webhook is down, and then arrive once and in order", async () => {
  let up = false;
  const hook = await serve(() => ({ status: up ? 204 : 503, body: "" }));
  const workspace = await failing({ settings: { incidents: { webhook: `${hook.url}/hooks/secret-path` } } });
  const { proposal } = await scan(workspace);
  const { unsent } = await approve(workspace, proposal.id);
  expect([unsent[0].problem.includes("HTTP 503"), unsent[0].problem.includes("secret-path")]).toEqual([true, false]);
  change(workspace, FIX);
  await scan(workspace);
  up = true;
  hook.requests.length = 0;
  expect([await notify(workspace), await notify(workspace)]).toEqual([[], []]);
  expect(hook.requests.map(({ body, headers }) => [body.event, headers["idempotency-key"] === body.id])).toEqual([
    ["repair_approved", true],
    ["incident_resolved", true],
  ]);
});

test.each([
  [
    "chooses and explains",
    { option: "blank", explanation: "One row of exposures.sky is bad." },
    "blank",
    /says: One row/,
    null,
  ],
  [
    "invents a table",
    { option: "hold", explanation: "It feeds star_charts." },
    "hold",
    /passes\.$/,
    /no "star_charts"/,
  ],
  ["chooses what is not offered", { option: "drop table", explanation: "" }, "quarantine", /quarantines 1\.$/, /./],
])("a model that %s", async (_, reply, option, reasoning, problem) => {
  const model = await serve(() => openai.reply(reply));
  const workspace = await failing({
    settings: { model: "openai:fake", limits: { modelRetries: 0 } },
    env: { OPENAI_BASE_URL: `${model.url}/v1` },
  });
  const { proposal, outage } = await scan(workspace);
  expect(proposal).toMatchObject({
    reasoning: expect.stringMatching(reasoning),
    repair: { option, modelProblem: problem && expect.stringMatching(problem) },
  });
  expect([outage, proposal.model === null]).toEqual([option === "quarantine", option === "quarantine"]);
  const calls = model.requests.length;
  await scan(workspace);
  expect([model.requests.length, /Cloudy|Hazy/.test(model.requests[0].text)]).toEqual([calls, false]);
});

test("a personal column's values are in no sample, and its copies are tagged", async () => {
  const workspace = await observatory({
    catalog: {
      tables: [
        {
          name: "observers",
          columns: [{ name: "badge", tags: ["pii"] }],
          checks: [{ check: "range", column: "id", max: 1 }],
        },
      ],
    },
  });
  const { incidents, proposal } = await scan(workspace, { stacks: ["dbt"] });
  expect(incidents[0].inspection.rows.sample).toEqual([[2, "lark", "[masked]", "[masked]"]]);
  const tagged = ["email", "badge"].map((name) => ({ name, config: { tags: ["pii"] } }));
  expect(parse(filesOf(proposal)["models/metamend/_observers_quarantine.yml"]).models).toMatchObject([
    { columns: tagged },
    { columns: tagged },
  ]);
});

test("the diagnosis of a question that reads the table names its open incident", async () => {
  const workspace = await failing();
  const [{ id }] = (await scan(workspace)).incidents;
  const questions = ["exposures", "domes"].map((table) => ({
    question: `How many ${table}?`,
    sql: `SELECT COUNT(*) FROM ${table}`,
    answer: `SELECT MIN(id) FROM ${table}`,
  }));
  const [reads, other] = (await runQuestions(workspace, questions)).results.map(({ diagnosis }) => diagnosis);
  expect(reads).toMatchObject({ reason: expect.stringContaining(`open incident ${id}`), incidents: [{ id }] });
  expect(other.incidents).toBeUndefined();
  change(workspace, FIX);
  await scan(workspace);
  expect((await runQuestions(workspace, questions)).results[0].diagnosis.incidents).toBeUndefined();
});

test("declared checks are exported, replaced as a whole, and refused with their line", async () => {
  const workspace = await observatory({ catalog: checked("exposures", { ...SKY, values: ["", 2, true] }) });
  const exported = toCatalogFile(await workspace.catalog.read());
  expect(exported).toContain('values:\n          - ""\n          - 2\n          - true');
  await describeIn(workspace, checked("exposures"));
  expect((await scan(workspace)).notes).toEqual([expect.stringContaining("declares no checks")]);
  await expect(describeIn(workspace, checked("exposures", { check: "range", column: "snr" }))).rejects.toThrow(
    /catalog\.yaml:4.*"min", "max" or both/,
  );
  await expect(describeIn(workspace, checked("exposures", { check: "notnull", column: "snr" }))).rejects.toThrow(
    /expected not_null/,
  );
});

test("the sample has one failing check, which says that it is a sample", async () => {
  const { run, json } = cli(scratch());
  await run("-C", ".", "demo");
  const { code, value } = await json("incidents");
  expect([code, value]).toMatchObject([0, [{ status: "open", failure: { name: expect.stringContaining("Sample") } }]]);
  expect((await run("incidents", "show", value[0].id)).out).toContain("Failing rows");
  expect((await run("approve", value[0].proposal)).out).toMatch(/git apply .*repair\.patch[\s\S]*1 notice waits/);
  expect((await json("incidents", "list")).value[0].status).toBe("awaiting_validation");
  expect((await run("incidents", "--stack", "luigi")).code).toBe(2);
});

test.each([
  [
    "rows that pass are kept, though they are alike",
    "(1, NULL), (1, NULL), (NULL, 5), (NULL, 5)",
    { check: "unique", column: "id" },
    undefined,
    { option: "deduplicate", rows: { kept: 3, quarantined: 0 } },
  ],
  [
    "a table that points to itself is blanked",
    "(1, NULL), (3, 99), (4, 3)",
    { check: "relationship", column: "boss", table: "crew", references: "id" },
    undefined,
    { option: "blank", rows: { kept: 3 } },
  ],
  [
    "or says what would still fail",
    "(1, NULL), (3, 99), (4, 3)",
    { check: "relationship", column: "boss", table: "crew", references: "id" },
    "quarantine",
    { rows: { kept: 2 } },
  ],
])("%s", async (_, rows, check, option, repair) => {
  const workspace = await observatory({
    more: `CREATE TABLE crew (id INTEGER, boss INTEGER); INSERT INTO crew VALUES ${rows}`,
    catalog: checked("crew", check),
  });
  const { proposal } = await scan(workspace, { option });
  expect([
    proposal.repair,
    proposal.evidence.some((line) => line.includes("would still fail, in 1 row")),
  ]).toMatchObject([repair, option !== undefined]);
});

test("a repair that would drop a column which the catalog lacks is refused", async () => {
  const workspace = await failing({ later: "ALTER TABLE exposures ADD moon TEXT" });
  expect((await scan(workspace, { option: "blank" })).incidents).toMatchObject([
    { proposal: null, problem: expect.stringMatching(/lacks moon.*would drop\.$/), step: { command: "catalog sync" } },
  ]);
});
