import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runScript } from "../../src/warehouse/run-script.js";
import { inProject } from "../cli.js";

const DATA = fileURLToPath(new URL("data", import.meta.url));

/** Model-written descriptions in many styles, with true ones that are worded to mislead. `truth.json` has the stale ones. */
export async function checkProse() {
  const rows = {};
  for (const name of readdirSync(DATA))
    rows[name] = await inProject(async (metamend, dir) => {
      const file = (own) => join(DATA, name, own);
      await runScript("sqlite", join(dir, "data.sqlite"), readFileSync(file("build.sql"), "utf8"));
      await metamend("init", "--warehouse", join(dir, "data.sqlite"));
      await metamend("catalog", "import", file("catalog.yaml"));
      const { stale } = await metamend("catalog", "check");
      const flagged = new Set(
        stale.map(({ table, column, term }) => (term ? `term:${term}` : column ? `${table}.${column}` : table)),
      );
      const planted = JSON.parse(readFileSync(file("truth.json"), "utf8"));
      const found = planted.filter(({ target }) => flagged.has(target)).length;
      return { planted: planted.length, found, "other flags": flagged.size - found };
    });
  console.table(rows);
}
