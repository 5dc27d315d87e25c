import { join } from "node:path";
import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { healSetup } from "../../src/app/healing/heal-setup.js";
import { approve } from "../../src/app/review/decide.js";
import { edit } from "../../src/app/review/revise.js";
import { whyFalse } from "../../src/healing/guards/why-false.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { CLEAR, healed } from "../support/healing.js";
import { observatory, runQuestions } from "../support/observatory.js";

test("a term's values and a column's sign are held against today's data", async () => {
  const { guards } = await healSetup(
    await observatory({
      later:
        "UPDATE exposures SET lost = -lost, snr = -snr WHERE id > 1; UPDATE exposures SET snr = ABS(snr) WHERE id > 2",
    }),
    undefined,
  );
  const why = (claim, text) => whyFalse({ claims: [{ table: "exposures", ...claim }], wording: { text } }, guards);
  const term = (value) => {
    const stored = [{ table: "exposures", column: "sky", value: { type: "text", value } }];
    return why({ kind: "term", filters: [{ stored }] }, `exposures.sky <> '${value}'`);
  };
  expect([await term("Hazy"), await term("Misty")]).toEqual([undefined, "no row has 'Misty' now."]);
  const sign = (column) => why({ kind: "sign", column, amounts: [column], rows: null, within: null }, "");
  expect([await sign("lost"), await sign("snr")]).toEqual([undefined, expect.stringContaining("does not fit")]);
});

test("a person's edit is not carried to a run whose data contradicts it", async () => {
  const questions = [{ ...CLEAR, answer: CLEAR.sql.replace("Clear", "clear") }];
  const { workspace, id } = await healed({ questions });
  const { proposal } = await edit(workspace, id, { text: "It is 'Clear', 'Cloudy' or 'Hazy'." });
  const healAgain = async () => {
    await runQuestions(workspace, questions);
    return (await healRun(workspace, {})).proposals;
  };
  expect(await healAgain()).toMatchObject([{ id: proposal.id }]);
  await runScript(
    "sqlite",
    join(workspace.place.dir, "log.db"),
    "UPDATE exposures SET sky = 'Misty' WHERE sky = 'Hazy'",
  );
  const [next] = await healAgain();
  expect((await workspace.proposals.get(proposal.id)).status).toBe("stale");
  expect(next.claims[0].stored.map(({ value }) => value).sort()).toEqual(["Clear", "Cloudy", "Misty"]);
});

const usable = (where) => ({
  question: "What is our revenue?",
  sql: `SELECT SUM(span) FROM exposures WHERE ${where}`,
  answer: "SELECT SUM(span) FROM exposures",
});

test("a code that has left the data is neither written from a waiting draft nor drafted again", async () => {
  const workspace = await observatory();
  const heal = async (where) => {
    await runQuestions(workspace, [usable(where)]);
    return healRun(workspace, {});
  };
  const where = "sky NOT IN ('Hazy', 'Cloudy')";
  const [draft] = (await heal(where)).proposals;
  expect(draft.wording.text).toContain("'Cloudy'");
  await runScript("sqlite", join(workspace.place.dir, "log.db"), "UPDATE exposures SET sky = 'Hazy' WHERE id = 5");
  const gone = "names 'Cloudy', which no row of exposures.sky has";
  expect(await heal(where)).toMatchObject({ proposals: [], undrafted: [{ problem: expect.stringContaining(gone) }] });
  expect((await workspace.proposals.get(draft.id)).status).toBe("stale");

  // Neither another case of a stored value nor a bound is a code that has gone.
  const [folded] = (await heal("LOWER(sky) <> 'hazy' AND grade <> 'B' AND frames > 5")).proposals;
  expect(folded.wording.text).toMatch(/'hazy'.*'B'/);
  await runScript("sqlite", join(workspace.place.dir, "log.db"), "UPDATE exposures SET grade = 'A' WHERE id = 4");
  await expect(approve(workspace, folded.id)).rejects.toThrow("names 'B', which no row of exposures.grade has");
});
