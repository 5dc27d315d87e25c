import { expect, test } from "vitest";
import { syncCatalog } from "../../src/app/catalog/fill-catalog.js";
import { defaultSettings } from "../../src/app/project/settings.js";
import { tagsForRenames } from "../../src/privacy/renames.js";
import { column, observatory, runQuestions } from "../support/observatory.js";

/** `name(a b*)`, where a star tags a column as personal. */
const tables = (text) =>
  [...text.matchAll(/(\w+)\((.*?)\)/g)].map(([, name, columns]) => ({
    ...{ name, kind: "table", description: "", primaryKey: [], foreignKeys: [], tags: [], terms: [], owners: [] },
    columns: columns.split(" ").map((own) => ({
      ...{ name: own.replace("*", ""), type: "TEXT", description: "", terms: [] },
      tags: own.endsWith("*") ? ["pii"] : [],
    })),
  }));

test.each([
  ["a renamed column", "t(id haunt*)", "t(id den)", ["t.den"]],
  ["one that was personal by its name", "t(id email)", "t(id reach)", ["t.reach"]],
  ["either of two new ones", "t(id haunt*)", "t(id den size)", ["t.den", "t.size"]],
  ["a renamed table", "t(id size haunt*)", "u(id size haunt)", ["u.haunt"]],
  ["a table of people under another name", "patients(id name)", "cases(id name)", ["cases.name"]],
  ["both at once", "t(id size haunt*)", "u(id size den)", ["u.den"]],
  ["a column that moved", "t(id haunt*) u(id)", "t(id) u(id haunt)", ["u.haunt"]],
  ["nothing for a change of case", "t(id haunt*)", "T(id Haunt)", []],
  ["nothing where none went", "t(id haunt*)", "t(id haunt den)", []],
  ["nothing in another table", "t(id haunt*) u(id)", "t(id) u(id size)", []],
  ["nothing in an unlike table", "t(id size haunt*)", "u(id colour weight)", []],
  ["nothing that its name marks", "t(id email)", "t(id work_email)", []],
])("a sync tags %s", (_, before, after, tagged) => {
  const found = tagsForRenames({ tables: tables(before) }, tables(after), defaultSettings().privacy);
  expect(found.map(({ table, column: name }) => `${table}.${name}`)).toEqual(tagged);
});

test("a renamed column stays masked, and the sync says so", async () => {
  const workspace = await observatory({
    catalog: column("observers.badge", { tags: ["pii"] }),
    later: "ALTER TABLE observers RENAME COLUMN badge TO pass",
  });
  expect((await syncCatalog(workspace)).notes.join()).toMatch(/Tagged as personal.*observers\.pass/);
  expect((await syncCatalog(workspace)).changes).toEqual([]);
  const sql = "SELECT pass FROM observers WHERE id = 1";
  const { results } = await runQuestions(workspace, [{ question: "Which?", sql, answer: sql }]);
  expect(results[0].result.rows).toEqual([["[masked]"]]);
});
