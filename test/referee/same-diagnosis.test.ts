import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { propose } from "../../src/app/healing/propose.js";
import { approve } from "../../src/app/review/decide.js";
import { prove } from "../../src/app/review/prove.js";
import { ask } from "../../src/app/runs/ask.js";
import { rescore } from "../../src/app/runs/rescore.js";
import { markWrong } from "../../src/app/runs/results.js";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { observatory } from "../support/observatory.js";
import { serve } from "../support/server.js";

const PASSES = `CREATE TABLE passes (id INTEGER PRIMARY KEY, rec TEXT, photons INTEGER);
  INSERT INTO passes VALUES (1, 'K', 1), (2, 'K', 2), (3, 'K', 4), (4, 'W', 8)`;
const FAILS = { id: "q1", question: "How many passes are there?", sql: "SELECT COUNT(*) FROM passes WHERE rec <> 'W'" };
/** It does without the filter, which is then no standing rule. */
const AGAINST = { id: "q2", question: "How many photons were seen?", sql: "SELECT SUM(photons) FROM passes" };

test("every path gives a run's diagnosis, and none reads a question that has been held out since", async () => {
  const workspace = await observatory({ more: PASSES });
  const { url: agent } = await serve(({ body }) => ({
    body: { sql: body.question === FAILS.question ? "SELECT COUNT(*) FROM passes" : AGAINST.sql },
  }));
  const path = join(workspace.place.dir, "suite.yaml");
  const write = (holdout) => writeFileSync(path, stringify({ questions: [FAILS, { ...AGAINST, holdout }] }));
  const of = ({ results }) => results[0].diagnosis;
  write(false);
  const first = await runSuite(workspace, path, { agent });
  const { id } = (await propose(workspace, "passes.rec", { text: "Set by the loader." })).proposal;
  await approve(workspace, id);
  const proof = async () => (await prove(workspace, id)).proposal.proof.results[0].diagnosis;

  const faults = [];
  for (const holdout of [false, true]) {
    write(holdout);
    const run = await runSuite(workspace, path, { agent });
    const filtered = await runSuite(workspace, path, { agent, ids: ["q1"] });
    const found = {
      filtered: of(filtered),
      rescored: of(await rescore(workspace, filtered.id, {})),
      asked: of(await ask(workspace, FAILS.question, FAILS.sql, { agent })),
      marked: of(await workspace.runs.load(await markWrong(workspace, first.id, "q1", FAILS.sql))),
    };
    expect(await proof()).toBe(of(run).reason);
    for (const [name, diagnosis] of Object.entries(found)) expect(diagnosis, name).toEqual(of(run));
    faults.push(of(run).fault);
  }
  expect(faults).toEqual(["unknown", "catalog"]);
  rmSync(path);
  expect(await proof()).toBe(of(first).reason);
});
