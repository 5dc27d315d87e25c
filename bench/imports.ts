import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { inProject } from "./cli.js";

export const needsData = true;

/** Imports each public catalog into a project of its own: on its warehouse where there is one. */
export async function run(data) {
  const inside = (folder) => readdirSync(join(data, folder)).map((name) => `${folder}/${name}`);
  const sources = [
    ["dbt-jaffle-shop", "dbt-jaffle-shop/jaffle_shop.duckdb"],
    ["datahub/showcase-ecommerce"],
    ...[...inside("datahub/mce_files"), ...inside("datahub/glossary")].map((path) => [path]),
    ...inside("defog/defog_data").map((folder) => [`${folder}/${folder.split("/").at(-1)}.json`]),
    ...[...inside("bird/dev_databases"), ...inside("bird/descriptions_only")].map((folder) => {
      const database = `${folder}/${folder.split("/").at(-1)}.sqlite`;
      return [`${folder}/database_description`, existsSync(join(data, database)) && database];
    }),
  ];
  const rows = {};
  for (const [path, warehouse] of sources) {
    rows[path] = await inProject(async (metamend) => {
      if (warehouse) await metamend("init", "--warehouse", join(data, warehouse));
      const { unmatched } = await metamend("catalog", "import", join(data, path));
      const { tables, terms, documents } = await metamend("catalog", "show");
      const columns = tables.flatMap((table) => table.columns);
      return {
        tables: tables.length,
        columns: columns.length,
        described: columns.filter(({ description }) => description).length,
        terms: terms.length,
        documents: documents.length,
        drift: unmatched.map(({ name }) => name).join(", "),
      };
    });
  }
  console.table(rows);
}
