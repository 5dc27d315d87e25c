import { expect, test, vi } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { openScreen } from "../../src/app/project/screen.js";
import { approve } from "../../src/app/review/decide.js";
import { OutageError } from "../../src/core/errors.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { clientOf } from "../support/api.js";
import { cli } from "../support/cli.js";
import { count, healed } from "../support/healing.js";
import { column, describeIn, observatory, runQuestions } from "../support/observatory.js";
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
