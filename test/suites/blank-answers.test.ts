import { join } from "node:path";
import { expect, test } from "vitest";
import { runSuite } from "../../src/app/runs/run-suite.js";
import { csv } from "../../src/reports/files/csv.js";
import { writeFiles } from "../support/folders.js";
import { observatory } from "../support/observatory.js";

const SUITE = ["a", "b"].map((id) => JSON.stringify({ id, question: `${id}?`, unanswerable: true })).join("\n");
const verdicts = ({ results }) => results.map(({ verdict }) => verdict).join(" ");

test("a decline must be said, and a blank is no answer", async () => {
  const workspace = await observatory();
  const { dir } = workspace.place;
  const score = (name, content) => {
    writeFiles(dir, { "suite.jsonl": SUITE, [name]: content });
    return runSuite(workspace, join(dir, "suite.jsonl"), { answers: join(dir, name) });
  };
  for (const [name, content] of [
    ["a.csv", "id,sql,declined\na,,yes\nb,,\n"],
    ["a.yaml", "- id: a\n  sql: null\n- id: b\n  sql:\n"],
    ["a.jsonl", '{"id": "a", "sql": null, "error": null}\n{"id": "b", "sql": null, "error": "timeout"}'],
    ["a.jsonl", '{"id": "a", "declined": true}\n{"id": "b", "sql": " "}'],
  ]) {
    const run = await score(name, content);
    expect(verdicts(run), content).toBe("pass unjudged");
    expect(verdicts(await score("report.csv", csv({ run, questions: new Map() })))).toBe("pass unjudged");
  }
});
