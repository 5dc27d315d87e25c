import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { answer } from "../../src/app/review/answer.js";
import { approve, reject, revert } from "../../src/app/review/decide.js";
import { edit, redraft } from "../../src/app/review/revise.js";
import { checkCatalog } from "../../src/app/upkeep/check.js";
import { kindOf } from "../../src/claims/claim.js";
import { Memory } from "../../src/proposals/memory.js";
import { plainDraft } from "../../src/proposals/proposal.js";
import { StoredChecks } from "../../src/upkeep/check/stored-checks.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { cli } from "../support/cli.js";
import { DATAHUB_MCP, fieldIn, observatoryOnDataHub, useDataHub } from "../support/datahub.js";
import { CLEAR, healed, SPAN, textOf } from "../support/healing.js";
import { describeWith } from "../support/needs.js";
import { column, describeIn, observatory } from "../support/observatory.js";

const SKY = "How it looked. One of 'Clear' or 'Hazy'. Ask the night crew.";
const MENDED = "How it looked. One of 'Clear', 'Hazy' or 'Cloudy'. Ask the night crew.";
const [YES, NO] = ["yes", "no"].map((so) => ({ boxes: { so } }));

const change = ({ place }, sql) => runScript("sqlite", join(place.dir, "log.db"), sql);

/** The proposal of each stale statement. */
async function check(workspace, options) {
  const { stale } = await checkCatalog(workspace, options);
  return Promise.all(stale.map(({ proposal }) => workspace.proposals.get(proposal)));
}

describe("an approved fact", () => {
  test("is corrected wherever its code stands, once that is renamed", async () => {
    const rejected = {
      question: "How many exposures were rejected?",
      sql: "SELECT COUNT(*) FROM exposures WHERE grade = 'R'",
    };
    const { workspace, proposals } = await healed({
      questions: [{ ...rejected, answer: rejected.sql.replace("'R'", "'rejected'") }],
    });
    await approve(workspace, proposals.find(({ ask }) => !ask).id);
    await describeIn(workspace, { terms: [{ name: "Waste", definition: "The rows where `exposures.grade = 'R'`." }] });
    const written = await textOf(workspace, "exposures.grade");
    expect(written).toContain("'R' means rejected.");
    expect(await check(workspace)).toEqual([]);

    await change(workspace, "UPDATE exposures SET grade = 'BINNED' WHERE grade = 'R'");
    const corrections = await check(workspace);
    expect(corrections[0].evidence).toEqual(["No row has 'R' in grade, and 'BINNED' is in 3 rows."]);
    for (const id of new Set(corrections.map((own) => own.id))) await approve(workspace, id);
    expect(await textOf(workspace, "exposures.grade")).toBe(written.replaceAll("'R'", "'BINNED'"));
    expect((await workspace.catalog.read()).terms[0].definition).toBe("The rows where `exposures.grade = 'BINNED'`.");
    expect(await check(workspace)).toEqual([]);
  });

  test("is questioned once its rows are gone, few rows join, or its codes are no longer all", async () => {
    const workspace = await observatory();
    const filter = { sql: "exposures.is_test = 0", key: "", columns: ["is_test"], values: [] };
    const stored = ["A", "B", "R"].map((value) => ({ type: "text", value, rows: 2 }));
    const claims = {
      is_test: { kind: "current-row", key: ["dome_id"], pick: { filter, inTime: true } },
      lost: {
        kind: "join",
        to: { table: "domes", column: "id" },
        condition: "exposures.lost = domes.id",
        notOn: [],
        isUnique: true,
      },
      grade: {
        kind: "values",
        stored,
        distinct: 3,
        needed: stored.map((value, i) => ({ values: [value], meaning: `tier ${"xyz"[i]}` })),
      },
    };
    for (const [name, own] of Object.entries(claims)) {
      const claim = { ...own, table: "exposures", column: name };
      const text = kindOf(claim)
        .say(claim, "")
        .replace(/^Possible.*?\. /, "");
      const changes = [
        { kind: "description", table: "exposures", column: name, name: null, before: null, after: text },
      ];
      const draft = {
        kind: "learn",
        changes,
        claims: [claim],
        wording: { text, replace: false },
        evidence: [],
        reasoning: "",
      };
      await approve(
        workspace,
        (await workspace.proposals.add(plainDraft(draft, { ...claim, rule: "learned", term: null }, ""), "tester")).id,
      );
    }
    expect(await check(workspace)).toEqual([]);
    await change(
      workspace,
      `UPDATE exposures SET is_test = is_test + 1;
      INSERT INTO exposures (id, dome_id, lost, grade, is_test) SELECT a.id * 10 + b.id, 1, 99, 'Q', 1 FROM exposures a, exposures b`,
    );
    expect((await check(workspace)).map(({ gap, ask }) => [gap.column, ask.question.split(". ").at(-1)])).toEqual([
      ["grade", "What does 'Q' mean in exposures.grade?"],
      ["lost", "Should that be taken out?"],
      ["is_test", "Should that be taken out?"],
    ]);
  });

  test("loses its unit once the column is converted, and gains a new value", async () => {
    const questions = [
      { ...SPAN, answer: "SELECT SUM(span) FROM exposures" },
      { ...CLEAR, answer: CLEAR.sql.replace("Clear", "clear") },
    ];
    const { workspace, proposals } = await healed({
      questions,
      catalog: column("exposures.span", "How long it took."),
    });
    for (const { id } of proposals.filter(({ ask }) => !ask)) await approve(workspace, id);
    expect(await check(workspace)).toEqual([]);
    await change(workspace, "UPDATE exposures SET span = span / 60; UPDATE exposures SET sky = 'Foggy' WHERE id = 1");
    for (const { id } of await check(workspace)) await approve(workspace, id);
    expect(await textOf(workspace, "exposures.span")).toBe("How long it took.");
    expect(await textOf(workspace, "exposures.sky")).toBe(
      "Possible values, exactly as stored: 'Clear', 'Cloudy', 'Hazy', 'Foggy'.",
    );
  });
});

describe("a correction", () => {
  const stale = () => observatory({ catalog: column("exposures.sky", SKY) });

  test("waits once however often it is found, follows the data, and goes when the text is true again", async () => {
    const workspace = await stale();
    const [first] = await check(workspace);
    expect(first).toMatchObject({ kind: "check", status: "pending", changes: [{ before: SKY, after: MENDED }] });
    expect(await check(workspace)).toEqual([first]);

    await change(workspace, "UPDATE exposures SET sky = 'Foggy' WHERE sky = 'Cloudy'");
    const [second] = await check(workspace);
    expect(second).toMatchObject({ follows: first.id, wording: { text: "One of 'Clear', 'Hazy' or 'Foggy'." } });
    await change(workspace, "UPDATE exposures SET sky = 'Hazy' WHERE sky = 'Foggy'");
    await check(workspace, { tables: ["domes"] });
    expect(await workspace.proposals.open()).toEqual([second]);
    await check(workspace);
    expect(await workspace.proposals.get(second.id)).toMatchObject({
      status: "superseded",
      reason: "A later check no longer found this.",
    });
  });

  test("takes a reviewer's words in place of its own, and is not drafted beside them", async () => {
    const workspace = await stale();
    const { proposal } = await edit(workspace, (await check(workspace))[0].id, {
      text: "Any of 'Clear', 'Hazy', 'Cloudy'.",
    });
    expect(await check(workspace)).toEqual([proposal]);
    await approve(workspace, proposal.id);
    expect(await textOf(workspace, "exposures.sky")).toBe(
      "How it looked. Any of 'Clear', 'Hazy', 'Cloudy'. Ask the night crew.",
    );
  });

  test("that was turned down comes back in the reviewer's wording, and then as a question", async () => {
    const workspace = await stale();
    const [first] = await check(workspace);
    await reject(workspace, first.id, "Badly worded", "Clear, Hazy or Cloudy.");
    const { proposal: second } = await redraft(workspace, first.id);
    expect(second).toMatchObject({ author: "tester", wording: { text: "Clear, Hazy or Cloudy." } });
    await approve(workspace, second.id);
    await revert(workspace, second.id, "Still wrong");
    expect(await check(workspace)).toMatchObject([{ status: "asking", memory: [{ reason: "Still wrong" }] }]);
  });

  test("is drafted again on a text that someone has changed meanwhile", async () => {
    const workspace = await stale();
    const [first] = await check(workspace);
    await describeIn(workspace, column("exposures.sky", `New. ${SKY}`));
    await expect(approve(workspace, first.id)).rejects.toThrow();
    await approve(workspace, (await redraft(workspace, first.id)).proposal.id);
    expect(await textOf(workspace, "exposures.sky")).toBe(`New. ${MENDED}`);
  });

  test.each(["Hazy", "Foggy"])("is not written once the new value has become %s", async (sky) => {
    const workspace = await stale();
    const [{ id }] = await check(workspace);
    await change(workspace, `UPDATE exposures SET sky = '${sky}' WHERE sky = 'Cloudy'`);
    await expect(approve(workspace, id)).rejects.toThrow("The data has changed again");
    expect(await textOf(workspace, "exposures.sky")).toBe(SKY);
  });

  test("is not doubled by a reviewer who types the whole description", async () => {
    const workspace = await stale();
    const text = MENDED.replace("One of", "Any of");
    await approve(workspace, (await edit(workspace, (await check(workspace))[0].id, { text })).proposal.id);
    expect(await textOf(workspace, "exposures.sky")).toBe(text);
  });

  test("is refused for its tag, once its column is personal", async () => {
    const workspace = await stale();
    const [{ id }] = await check(workspace);
    await describeIn(workspace, column("exposures.sky", { tags: ["pii"] }));
    await expect(approve(workspace, id)).rejects.toThrow(/personal/);
  });

  test("never carries a secret or a direction mark from the data", async () => {
    const workspace = await observatory({
      catalog: column("exposures.sky", SKY),
      later:
        "UPDATE exposures SET sky = 'password=hunter2x' WHERE id = 1; UPDATE exposures SET sky = 'a\u202Eb' WHERE id = 2",
    });
    const result = await checkCatalog(workspace);
    expect(result.stale).toHaveLength(1);
    expect(JSON.stringify([result, await workspace.proposals.list()])).not.toMatch(/hunter2x|\u202E/);
  });
});

describe("a question, where the data may be what is wrong", () => {
  const TEXT = "The dome. Every value exists in domes.id. One of 1 or 2.";
  const ORPHAN = "PRAGMA foreign_keys = OFF; UPDATE exposures SET lost = 7 WHERE id = 1";
  const doubtful = () =>
    observatory({
      catalog: { tables: [{ ...column("exposures.lost", TEXT).tables[0], owners: ["ana"] }] },
      later: `UPDATE exposures SET lost = 1 + id % 2; ${ORPHAN}`,
    });

  test("changes only its sentence on a yes, beside a correction of the same text", async () => {
    const workspace = await doubtful();
    const [question, correction] = await check(workspace);
    expect(question.ask).toMatchObject({ of: ["ana"], inPlaceOf: "Every value exists in domes.id." });
    const answered = await answer(workspace, question.id, YES);
    await approve(workspace, correction.id);
    const [moved] = await workspace.proposals.open();
    expect(moved.follows).toBe(answered.id);
    await approve(workspace, moved.id);
    expect(await textOf(workspace, "exposures.lost")).toBe(
      "The dome. Refers to domes.id, though some values have no row there. One of 1, 2 or 7.",
    );
    expect(await check(workspace)).toEqual([]);
  });

  test("is set aside on a no, until the lesson is retired or the fault comes a second time", async () => {
    const workspace = await doubtful();
    const isAsked = async () => (await check(workspace)).find(({ ask }) => ask);
    await answer(workspace, (await isAsked()).id, NO);
    expect((await checkCatalog(workspace)).setAside).toMatchObject([{ statement: "Every value exists in domes.id." }]);
    const memory = new Memory(workspace.store);
    await memory.amend((await memory.list())[0].id, { status: "retired" }, "tester");
    const left = await answer(workspace, (await isAsked()).id, { ...NO, text: "See ticket 4411." });
    expect(left).toMatchObject({ status: "rejected", reason: expect.stringMatching(/^Leave it.*See ticket 4411.$/) });
    expect(await isAsked()).toBeUndefined();

    await change(workspace, "UPDATE exposures SET lost = 1 WHERE id = 1");
    expect(await check(workspace)).toEqual([]);
    const [{ checkedAt }] = await new StoredChecks(workspace.store).list(["exposures"]);
    await change(workspace, ORPHAN);
    expect(await isAsked()).toBeDefined();
    const [{ statements }] = await new StoredChecks(workspace.store).list(["exposures"]);
    expect(statements.find(({ kind }) => kind === "reference")).toMatchObject({ result: "stale", trueAt: checkedAt });
  });

  test("asks what a new code means, owns up to a broken key, and takes a dead sentence out", async () => {
    const columns = [
      { name: "grade", description: "'A' = best, 'B' = fair." },
      { name: "snr", description: "Signal. Read it as `exposures.noise * 2`." },
    ];
    const later = "PRAGMA foreign_keys = OFF; UPDATE exposures SET dome_id = 9 WHERE id = 1";
    const workspace = await observatory({ catalog: { tables: [{ name: "exposures", columns }] }, later });
    const answers = [{ boxes: { R: "rejected" } }, YES, YES];
    for (const question of await check(workspace))
      await approve(workspace, (await answer(workspace, question.id, answers.shift())).id);
    expect(
      await Promise.all(["grade", "snr", "dome_id"].map((name) => textOf(workspace, `exposures.${name}`))),
    ).toEqual([
      "'A' = best, 'B' = fair. 'R' means rejected.",
      "Signal.",
      "Some values of dome_id have no row in domes, so an inner join loses those rows.",
    ]);
    expect(await check(workspace)).toEqual([]);
  });
});

test("the command exits with 1 while anything is stale, and says what it could not check", async () => {
  const workspace = await observatory({
    catalog: column("exposures.sky", SKY),
    later: "DROP TABLE targets; DELETE FROM targets_new",
  });
  const { run, json } = cli(workspace.place.dir);
  const { code, value } = await json("catalog", "check");
  expect([code, value]).toMatchObject([
    1,
    {
      checked: 7,
      stale: [
        {
          table: "exposures",
          column: "sky",
          statement: "One of 'Clear' or 'Hazy'.",
          evidence: [expect.stringContaining("'Cloudy' in 1 of 7 rows")],
        },
      ],
      unchecked: [{ table: "targets_new", why: "The table has no rows." }],
      uncheckable: 2,
      missing: ["targets"],
    },
  ]);
  expect((await run("catalog", "check")).out).toMatch(/Proposed +One of 'Clear', 'Hazy' or 'Cloudy'.*1 is stale/s);
  await run("approve", value.stale[0].proposal);
  expect(await run("catalog", "check")).toMatchObject({ code: 0, out: expect.stringContaining("none is stale") });
  expect(await run("catalog", "check", "--table", "exposure")).toMatchObject({
    code: 2,
    err: expect.stringContaining('Did you mean "exposures"?'),
  });
});

describeWith(DATAHUB_MCP, "on DataHub", () => {
  const hub = useDataHub({ http: true });

  test("a correction is written there, and can be reverted", async () => {
    const workspace = await observatoryOnDataHub(hub, { catalog: column("exposures.sky", SKY), only: ["exposures"] });
    const [{ id }] = await check(workspace);
    await approve(workspace, id);
    expect(JSON.stringify(fieldIn(hub.gms, "exposures", "sky"))).toContain(MENDED);
    expect(await check(workspace)).toEqual([]);
    await revert(workspace, id);
    expect(await textOf(workspace, "exposures.sky")).toBe(SKY);
  });
});
