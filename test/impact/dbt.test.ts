import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { DBT, DBT_PROJECT, dbt } from "../support/dbt.js";
import { describeWith } from "../support/needs.js";
import { scratch } from "../support/scratch.js";

const ODD = `"it's {{ odd }}"`;
const FILES = {
  ...DBT_PROJECT,
  "seeds/raw.csv": "id,span,gain,note\n1,10,1.5,\n2,20,2,dim\n",
  "models/shots.sql": `select *, id as {% raw %}${ODD}{% endraw %}, id as twin from {{ ref('raw') }}`,
  "models/totals.sql": "select sum(span) as total from {{ ref('shots') }}",
  "models/schema.yml": JSON.stringify({
    version: 2,
    models: [
      { name: "shots", columns: [{ name: "span", data_tests: ["not_null"] }] },
      { name: "totals", config: { meta: { owner: "Optics" } } },
    ],
    exposures: [{ name: "season", type: "dashboard", owner: { name: "Night" }, depends_on: ["ref('totals')"] }],
  }),
  "change.sql": `ALTER TABLE shots DROP span, DROP id, ALTER gain TYPE INTEGER, ALTER note SET NOT NULL;
    ALTER TABLE shots RENAME ${ODD} TO twin;
    CREATE OR REPLACE VIEW totals AS SELECT 1 AS total;
    DROP TABLE raw;`,
};

describeWith(DBT, "with the real dbt", () => {
  test("its lineage is traced, and the generated tests parse, run, and fail where they should", async () => {
    const dir = scratch(FILES);
    const built = await dbt(dir, "build");
    expect(built.code, built.out).toBe(0);
    const { run, json } = cli(dir);
    await run("init", "--warehouse", "sky.duckdb");
    await run("catalog", "import", "target");
    const { value } = await json("impact", "change.sql", "--out", ".");
    expect(value.unread).toEqual([]);
    expect(value.affected.map(({ name, owners }) => [name, ...owners])).toEqual([
      ["shots"],
      ["totals", "Optics"],
      ["season", "Night"],
    ]);
    expect(value.breaks).toContainEqual(expect.objectContaining({ kind: "assertion", name: "not_null_shots_span" }));

    // A warning while the project is parsed would stop it before any test.
    const outcomes = (await dbt(dir, "test", "--warn-error", "--select", "test_type:singular")).results();
    expect(
      outcomes
        .map(({ unique_id, status }) => `${unique_id.replace(/^test\.sky\.|_[0-9a-f]{4}(?=_)/g, "")} ${status}`)
        .sort(),
    ).toEqual([
      "raw_unused fail",
      "shots_gain_converts fail",
      "shots_id_unused pass",
      "shots_it_s_odd_copied pass",
      "shots_it_s_odd_unused pass",
      "shots_note_filled fail",
      "shots_span_unused fail",
      "totals_has_rows pass",
    ]);
  });
});
