import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { POSTGRES, startPostgres } from "../../test/support/databases.js";
import { inProject } from "../cli.js";

/** Checks descriptions that people wrote against their own data, and prints every flag to be read. */
export async function checkDescriptions(data) {
  if (!POSTGRES.path) throw new Error(POSTGRES.howToGet);
  const server = await startPostgres();
  const rows = {};
  try {
    const sources = [
      ["jaffle shop", join(data, "dbt-jaffle-shop/jaffle_shop.duckdb"), "dbt-jaffle-shop"],
      [
        "superhero",
        join(data, "bird/dev_databases/superhero/superhero.sqlite"),
        "bird/dev_databases/superhero/database_description",
      ],
    ];
    for (const db of readdirSync(join(data, "defog/defog_data"))) {
      const path = `defog/defog_data/${db}/${db}`;
      sources.push([db, await server.create(db, readFileSync(join(data, `${path}.sql`), "utf8")), `${path}.json`]);
    }
    for (const [name, warehouse, descriptions] of sources)
      rows[name] = await inProject(async (metamend) => {
        await metamend("init", "--warehouse", warehouse);
        await metamend("catalog", "import", join(data, descriptions));
        const { checked, stale, unchecked, uncheckable } = await metamend("catalog", "check");
        for (const { table, column, statement, evidence } of stale)
          console.log(`${name}: ${table}${column ? `.${column}` : ""}\n  ${statement}\n  ${evidence.join(" ")}`);
        return { checked, stale: stale.length, unchecked: unchecked.length, "other sentences": uncheckable };
      });
  } finally {
    await server.stop();
  }
  console.table(rows);
}
