import { appendFileSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { propose } from "../../src/app/healing/propose.js";
import { openScreen } from "../../src/app/project/screen.js";
import { approve, reject } from "../../src/app/review/decide.js";
import { amendMemory } from "../../src/app/review/memory.js";
import { prove } from "../../src/app/review/prove.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { OutageError } from "../../src/core/errors.js";
import { Memory } from "../../src/proposals/memory.js";
import { plainDraft } from "../../src/proposals/proposal.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { clientOf } from "../support/api.js";
import { cli } from "../support/cli.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { CLEAR, clearFrom, count, healed, SPAN, textOf, VALUES } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn, observatory, openWorkspace, runQuestions } from "../support/observatory.js";
import { openSite } from "../support/site.js";

const PII = column("exposures.sky", { tags: ["pii"] });
const skyOf = (id) => `SELECT sky FROM exposures WHERE id = ${id}`;

test("pages, the API, reports and the terminal no longer show a column that was tagged after the run", async () => {
  const { workspace, id } = await healed({
    questions: [
      { question: "How many exposures had a clear sky?", sql: count("sky = 'Clear'"), answer: count("sky = 'clear'") },
      { question: "What sky did the third have?", sql: skyOf(3), answer: skyOf(5) },
    ],
  });
  const run = (await workspace.runs.record()).id;
  const user = await (await openSite({ workspace, jobs: false })).operator();
  const { call } = await clientOf(user, "read");
  const printed = async (...args) => (await cli(workspace.place.dir).run(...args)).out;
  const shown = async () => {
    const { evidence, reasoning } = (await call(`/proposals/${id}`)).body;
    return [
      (await user.get(`/runs/${run}/question?id=q1`)).text,
      (await user.get(`/runs/${run}/question?id=q2`)).text,
      (await user.get(`/runs/${run}/report`)).text,
      (await user.get(`/review/${id}`)).text.replace(/.* Evidence /s, "").replace(/ Reasoning .*/s, ""),
      JSON.stringify((await call(`/runs/${run}/results`)).body),
      JSON.stringify([evidence, reasoning]),
      await printed("runs", run, "q2"),
      await printed("runs", run, "--json"),
    ].map((text) => /Hazy|Cloudy/.test(text));
  };
  expect(await shown()).not.toContain(false);
  await describeIn(workspace, PII);
  const opened = vi.spyOn(Object.getPrototypeOf(workspace), "warehouse");
  expect(await shown()).not.toContain(true);
  expect(opened).not.toHaveBeenCalled();
  opened.mockRestore();
  expect((await user.get(`/review/${id}`)).text).not.toContain("Approve and write");
  await expect(approve(workspace, id)).rejects.toThrow("exposures.sky is personal now");
});

test("a diagnosis of another column, or of a term, loses the values of one that was tagged after the run", async () => {
  const workspace = await observatory({ catalog: column("exposures.sky", "Possible values: 'Clear', 'Misty'.") });
  const told = (name, passage) => `The catalog already tells about ${name}: "${passage}"`;
  const reasons = [
    told("exposures.lost", "It is 0 under a sky of 'Hazy'."),
    told("dim night", "Where `sky IN ('Hazy')`."),
    told("exposures.lost", "Not counted on 'Misty' nights."),
    told("exposures.grade", "'R' means rejected."),
  ];
  const quoting = async () =>
    (await openScreen(workspace))
      .records(reasons.map((reason) => ({ fault: "agent", reason })))
      .map(({ reason }) => /Hazy|Misty|rejected/.test(reason));
  expect(await quoting()).not.toContain(false);
  await describeIn(workspace, PII);
  expect(await quoting()).toEqual([false, false, false, true]);
});

test("no diagnosis quotes a value of a column that was tagged after the run", async () => {
  const mean = "SELECT AVG(lost) FROM exposures";
  const workspace = await observatory({
    more: "UPDATE exposures SET lost = -771 WHERE lost = 0",
    catalog: column("exposures.sky", "Possible values: 'Clear', 'Cloudy', 'Hazy'."),
  });
  const { id, results } = await runQuestions(workspace, [
    { question: "What is the average lost per exposure?", sql: `${mean} WHERE lost > 0`, answer: mean },
    { ...CLEAR, answer: count("sky = 'clear'") },
  ]);
  expect(results.map(({ diagnosis }) => diagnosis.reason)).toEqual([
    "Nothing says which values of exposures.lost are only markers.",
    expect.stringContaining("'Hazy'"),
  ]);
  const user = await (await openSite({ workspace, jobs: false })).operator();
  const { call } = await clientOf(user, "read");
  const { dir } = workspace.place;
  const showing = async () => {
    const texts = [];
    for (const path of ["", "/question?id=q1", "/question?id=q2", "/report"])
      texts.push([path, (await user.get(`/runs/${id}${path}`)).text]);
    for (const path of ["", "/results"])
      texts.push([`API${path}`, JSON.stringify((await call(`/runs/${id}${path}`)).body)]);
    const files = ["html", "xml", "csv", "md", "json"];
    for (const args of [[id], [id, "q1"], [id, "q2"], [id, "--json"]])
      texts.push([args.join(" "), (await cli(dir).run("runs", ...args)).out]);
    texts.push([
      "report",
      (await cli(dir).run("report", id, ...files.flatMap((kind) => ["--report", `r.${kind}`]))).out,
    ]);
    for (const kind of files) texts.push([kind, readFileSync(`${dir}/r.${kind}`, "utf8")]);
    return texts.flatMap(([name, text]) => (/-771|Hazy/.test(text) ? name : []));
  };
  expect(await showing()).toEqual(expect.arrayContaining(["", "/report", "API/results", id, "html", "xml"]));
  await describeIn(workspace, PII);
  await describeIn(workspace, column("exposures.lost", { tags: ["pii"] }));
  expect(await showing()).toEqual([]);
});

test("no trial, redraft or proof sends the agent a text that lists the values", async () => {
  const mean = "SELECT AVG(lost) FROM exposures";
  const LOST = { question: "What is the average lost per exposure?", sql: `${mean} WHERE lost > 0` };
  const agent = ({ question, context }) => (question === LOST.question ? mean : clearFrom(context));
  const more = "UPDATE exposures SET lost = -771 WHERE lost = 0";
  const { workspace, proposals, heal, asked } = await healed({ questions: [CLEAR, LOST], agent, more, budget: 1 });
  const [sky, lost] = ["sky", "lost"].map((name) => proposals.find(({ gap }) => gap.column === name));
  await approve(workspace, sky.id);
  await describeIn(workspace, PII);
  await describeIn(workspace, column("exposures.lost", { tags: ["pii"] }));
  const calls = asked().length;
  expect((await heal()).undrafted).toContainEqual(
    expect.objectContaining({ column: "lost", problem: expect.stringContaining("exposures.lost is personal now") }),
  );
  await expect(redraft(workspace, lost.id)).rejects.toThrow("is personal now");
  await expect(edit(workspace, lost.id, { text: "Leave out -771." })).rejects.toThrow("is personal now");
  await reject(workspace, lost.id, "Too wordy");
  await expect(redraft(workspace, lost.id)).rejects.toThrow("is personal now");
  await expect(prove(workspace, sky.id)).rejects.toThrow("is personal now");
  expect(asked()).toHaveLength(calls);
});

test("a view is followed, a table that has gone hides nothing more, and a catalog that is down hides all", async () => {
  const workspace = await observatory({ more: "CREATE VIEW nights AS SELECT id, upper(sky) AS seen FROM exposures" });
  const answers = ["SELECT id, seen FROM nights WHERE id = 3", "SELECT * FROM targets"];
  const run = await runQuestions(
    workspace,
    answers.map((answer) => ({ question: "What is there?", answer })),
  );
  const rows = async () => (await (await openScreen(workspace)).run(run)).results.map(({ result }) => result.rows[0]);
  expect(await (await openScreen(workspace)).run(run)).toEqual(run);
  await runScript("sqlite", `${workspace.place.dir}/log.db`, "DROP TABLE targets");
  await syncCatalog(workspace);
  expect((await workspace.catalog.read()).tables.map(({ name }) => name)).not.toContain("targets");
  await describeIn(workspace, PII);
  expect(await rows()).toEqual([
    [3, "[masked]"],
    [1, "Vega"],
  ]);
  vi.spyOn(workspace.catalog, "read").mockRejectedValue(new OutageError("catalog_unavailable", "It is down."));
  expect(new Set((await rows()).flat())).toEqual(new Set(["[masked]"]));
});

/** Names the column in the settings, which works on every catalog, and opens the project again. */
function naming({ place }, name) {
  appendFileSync(`${place.dir}/metamend.yaml`, `privacy: { columns: [${name}] }\n`);
  return openWorkspace(place);
}

async function expectRefusedEverywhere(workspace, id, { env } = {}) {
  const { digest } = await workspace.proposals.get(id);
  const user = await (await openSite({ workspace, jobs: false })).operator();
  const { call } = await clientOf(user, "decide");
  const page = (await user.get(`/review/${id}`)).text;
  expect(page).toContain("exposures.sky is personal now");
  expect(page).not.toContain("Approve and write");
  expect((await user.submit(`/review/${id}/approve`, { digest })).status).toBe(409);
  expect((await user.submit("/review/approve", { [`digest-${id}`]: digest })).status).toBe(409);
  expect((await call(`/proposals/${id}/approve`, { digest })).body.error.message).toContain("is personal now");
  expect((await cli(workspace.place.dir, env).run("approve", id)).err).toContain("is personal now");
  expect((await workspace.proposals.get(id)).status).toBe("pending");
}

test.each([
  ["exposures.sky", { text: "One of 'Clear', 'Hazy' and 'Cloudy'." }],
  ["exposures", { term: "poor night", text: "An exposure where `exposures.sky = 'Hazy'`." }],
])("a person's text for %s that gives a value can no longer be approved", async (target, words) => {
  const before = await observatory();
  const [{ proposal }, plain] = [
    await propose(before, target, words),
    await propose(before, "exposures.sky", { text: "By eye." }),
  ];
  const workspace = await naming(before, "sky");
  await expectRefusedEverywhere(workspace, proposal.id);
  expect((await approve(workspace, plain.proposal.id)).proposal.status).toBe("applied");
});

test("nor can one that has in plain words what another listed, since its reviewer sees them masked", async () => {
  const { workspace } = await healed();
  const { proposal } = await propose(workspace, "exposures.sky", { text: "Mostly hazy in winter." });
  await describeIn(workspace, PII);
  await expectRefusedEverywhere(workspace, proposal.id);
});

test.each(["learn", "check"])("nor can a %s proposal, which is shown without the values", async (kind) => {
  const { workspace, id } = await healed();
  const { gap, changes, claims, wording, evidence } = await workspace.proposals.get(id);
  const own = {
    kind,
    changes,
    claims,
    evidence,
    reasoning: "Most are Hazy.",
    wording: kind === "learn" ? wording : { ...wording, inPlaceOf: "Always 'Hazy'." },
  };
  const added = await workspace.proposals.add(plainDraft(own, { ...gap, rule: kind }, kind), "ada");
  await describeIn(workspace, PII);
  await expectRefusedEverywhere(workspace, added.id);
  expect((await cli(workspace.place.dir).run("proposals", added.id, "--json")).out).not.toContain("Hazy");
});

describeWith(DATAHUB_MCP, "on DataHub", () => {
  const hub = useDataHub({ http: true });

  test("a draft that lists values is refused, and one that was written is to be reverted", async () => {
    const before = await observatoryOnDataHub(hub, { only: ["exposures"] });
    const written = (await propose(before, "exposures.grade", { text: "'R' means rejected." })).proposal;
    await approve(before, written.id);
    const { proposal } = await propose(before, "exposures.sky", { text: VALUES });
    const workspace = await naming(before, "sky, grade");
    await expectRefusedEverywhere(workspace, proposal.id, workspace.place);
    expect(fieldIn(hub.gms, "exposures", "sky").edited ?? null).toBeNull();
    expect((await openScreen(workspace)).personal.whyRevert(await workspace.proposals.get(written.id))).toContain(
      "exposures.grade is personal now",
    );
  });
});

test("proposals, the memory, the audit log and contexts lose the values, and what was written can be reverted", async () => {
  const { workspace, id } = await healed();
  await approve(workspace, id);
  const run = (await runQuestions(workspace, [CLEAR])).id;
  const own = async (target, text) => (await propose(workspace, target, { text })).proposal.id;
  await reject(workspace, await own("exposures.sky", "'Hazy' means thin cloud."), "Nobody says hazy any more");
  const waiting = await own("exposures.sky", "'Cloudy' means overcast.");
  const other = await own("exposures.grade", "Lower on a Hazy night.");
  const user = await (await openSite({ workspace, jobs: false })).operator();
  const { call } = await clientOf(user, "read");
  const printed = async (...args) => (await cli(workspace.place.dir).run(...args)).out;
  const pages = [
    `/review/${id}`,
    `/review/${waiting}`,
    "/review",
    "/review?show=decided",
    "/memory",
    "/audit",
    `/runs/${run}/question?id=q1`,
  ];
  const commands = [
    ["proposals", id],
    ["proposals", "--json"],
    ["memory"],
    ["memory", "--json"],
    ["audit"],
    ["catalog", "history"],
    ["runs", run, "q1"],
  ];
  const showing = async () => {
    const texts = [["API", JSON.stringify((await call("/proposals")).body)]];
    for (const path of pages) texts.push([path, (await user.get(path)).html]);
    for (const args of commands) texts.push([args.join(" "), await printed(...args)]);
    return texts.flatMap(([name, text]) => (/hazy(?! night)|cloudy/i.test(text) ? name : []));
  };
  expect(await showing()).toHaveLength(1 + pages.length + commands.length);
  await describeIn(workspace, PII);
  const stored = () => Promise.all(["proposals", "memory", "audit"].map((table) => workspace.store.rows(table)));
  const history = await stored();
  expect(await showing()).toEqual([]);
  expect(await stored()).toEqual(history);
  expect((await user.get(`/review/${other}`)).text).toContain("Lower on a Hazy night.");

  const told = `${id} wrote its values into the catalog`;
  for (const path of ["/review", `/review/${id}`]) expect((await user.get(path)).text).toContain(told);
  for (const command of ["proposals", "doctor"]) expect(await printed(command)).toContain(`revert ${id}`);
  expect(await printed("revert", id, "--json")).not.toMatch(/Hazy/);
  expect(await textOf(workspace, "exposures.sky")).toBe("");
  expect((await user.get("/review")).text).not.toContain(told);
  expect(await showing()).toEqual([]);
});

test("a lesson reaches no later prompt with such a value", async () => {
  const { workspace, id, heal, prompts } = await healed({ drafts: [VALUES] });
  await reject(workspace, id, "Never list 'Hazy' last");
  await amendMemory(workspace, (await new Memory(workspace.store).list())[0].id, { status: "standing" });
  await runQuestions(workspace, [SPAN]);
  await describeIn(workspace, PII);
  await heal();
  expect(prompts().at(-1)).toContain("Never list '[masked]' last");
});

test("a lesson that is saved as it was shown, masked, keeps its words", async () => {
  const { workspace, id } = await healed();
  await reject(workspace, id, "Badly worded", "'Clear' is fine, 'Hazy' is not.");
  const [lesson] = await new Memory(workspace.store).list();
  const save = async (wording) => (await amendMemory(workspace, lesson.id, { reason: "Too long", wording })).wording;
  expect(await save("'[masked]' is fine, '[masked]' is not.")).toBe(lesson.wording);
  expect(await save("'[masked]' is good.")).toBe("'[masked]' is good.");
});
