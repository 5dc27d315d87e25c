import { join } from "node:path";
import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { healSetup } from "../../src/app/healing/heal-setup.js";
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
  const term = (sql, value) =>
    why({ kind: "term", filters: [{ sql, columns: ["sky"], values: [{ type: "text", value }] }] }, sql);
  expect(await term("exposures.sky <> 'Hazy'", "Hazy")).toBeUndefined();
  expect(await term("exposures.sky <> 'Misty'", "Misty")).toBe("no row has 'Misty' now.");
  expect(await term("exposures.sky >= 'D'", "D")).toBeUndefined();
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
