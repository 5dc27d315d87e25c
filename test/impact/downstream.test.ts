import { join } from "node:path";
import { expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { openProject } from "../../src/app/project/workspace.js";
import { scratch, whenDone } from "../support/scratch.js";
import { build, ref } from "./builds.js";

test("a migration is followed to the end of a long chain, and to the questions and tests there", async () => {
  const names = ["exposures", "one", "two", "three", "four", "five"];
  const types = { id: "INTEGER", email: "VARCHAR" };
  const models = names.slice(1).map((name, i) => [name, { raw: `select id, email from ${ref(names[i])}`, types }]);
  const listed = {
    ...{ resource_type: "test", name: "accepted_values_five_email__vera_rubin", column_name: "email" },
    ...{ attached_node: "model.sky.five", depends_on: { nodes: ["model.sky.five"] } },
    test_metadata: { name: "accepted_values", kwargs: { values: ["vera.rubin"] } },
  };
  const questions = ["id", "email"].map((id) => ({ id, question: `Last ${id}?`, sql: `SELECT MAX(${id}) FROM five` }));
  const dir = scratch({ "metamend.yaml": "", "suite.yaml": JSON.stringify({ questions }) });
  const workspace = await openProject({ dir, env: {}, actor: "tester" });
  whenDone(() => workspace.close().then(() => workspace.store.close()));
  await importCatalog(workspace, [build(Object.fromEntries(models), { nodes: { "test.sky.listed": listed } })]);

  for (const table of ["exposures", "five"]) {
    const suites = [join(dir, "suite.yaml")];
    const impact = await reviewMigration(workspace, `ALTER TABLE ${table} DROP COLUMN email`, { suites });
    expect(impact.affected.map(({ name }) => name)).toEqual(names.slice(names.indexOf(table) + 1));
    expect(impact.breaks.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
      "assertion accepted_values_five_email",
      "question email",
    ]);
    expect(JSON.stringify(impact)).not.toContain("rubin");
  }
});
