import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";
import { exportOssie } from "../src/app/catalog/export-ossie.js";
import { importCatalog } from "../src/app/catalog/fill-catalog.js";
import { healRun } from "../src/app/healing/heal-run.js";
import { createProject, initProject } from "../src/app/project/init.js";
import { withWorkspace } from "../src/app/project/workspace.js";
import { toCatalogFile } from "../src/catalog/import/catalog-file.js";
import { toOssieYaml } from "../src/catalog/ossie/model.js";
import { inProject } from "./cli.js";
import { approveUnread } from "./worlds/rounds.js";
import { withWorld, worldNames } from "./worlds/world.js";

export const needsData = true;

const printed = async (workspace) => toOssieYaml((await exportOssie(workspace)).file);

/** Does the work in a new project that has imported the file. */
const withImport = (path, work, warehouse = undefined) =>
  inProject(async (_, dir) => {
    const place = { dir, env: {}, actor: "bench" };
    const imported = (workspace) => importCatalog(workspace, [path]).then(() => work(workspace));
    if (!warehouse) return createProject(place, {}, imported);
    await initProject(place, warehouse);
    return withWorkspace(place, imported);
  });

/** Exports catalogs of each origin, and holds each export against Ossie's own schema. Exits with 1 on any miss. */
export async function run(data, { only }) {
  const read = (name) => readFileSync(join(data, "ossie", name), "utf8");
  const passes = new Ajv2020().compile(JSON.parse(read("osi-schema.json")));
  async function measure(workspace) {
    const text = await printed(workspace);
    const [file, path] = [parse(text), join(workspace.place.dir, "exported.yaml")];
    writeFileSync(path, text);
    const all = (pick) => file.semantic_model.flatMap((model) => pick(model) ?? []).length;
    return {
      datasets: all(({ datasets }) => datasets),
      relationships: all(({ relationships }) => relationships),
      metrics: all(({ metrics }) => metrics),
      "other terms": all(({ ai_context }) => ai_context?.glossary),
      "passes the schema": passes(file),
      "same from a new project": (await withImport(path, printed)) === text,
      "changes nothing at home": (await importCatalog(workspace, [path])).changes.length === 0,
    };
  }

  const rows = {};
  const example = "tpcds_semantic_model.yaml";
  rows["TPC-DS"] = await withImport(join(data, "ossie", example), async (workspace) => ({
    "same as its source": isDeepStrictEqual(parse(await printed(workspace)), parse(read(example))),
    ...(await measure(workspace)),
  }));
  // A catalog file has none of the model that an import keeps, so this export is made from the catalog's text alone.
  rows["TPC-DS, through a catalog file"] = await withImport(
    join(data, "ossie", example),
    async ({ catalog, place }) => {
      writeFileSync(join(place.dir, "catalog.yaml"), toCatalogFile(await catalog.read()));
      return withImport(join(place.dir, "catalog.yaml"), measure);
    },
  );
  rows["DataHub's showcase"] = await withImport(join(data, "datahub/showcase-ecommerce"), measure);
  const shop = join(data, "dbt-jaffle-shop");
  rows["dbt's jaffle shop"] = await withImport(shop, measure, join(shop, "jaffle_shop.duckdb"));
  for (const name of worldNames().filter((own) => !only || own === only))
    rows[`${name}, healed`] = await withWorld(name, (world) =>
      world.inProject("found.yaml", async (workspace) => {
        await world.run(
          workspace,
          world.questions.filter(({ holdout }) => !holdout),
          world.lines("answers-found.jsonl"),
        );
        for (const draft of (await healRun(workspace, {})).proposals)
          if (!draft.ask) await approveUnread(workspace, draft);
        return measure(workspace);
      }),
    );
  console.table(rows);
  console.log(
    await withImport(join(data, "ossie/flights.yaml"), () => "The ontology was read.").catch(({ message }) => message),
  );
  if (Object.values(rows).some((row) => Object.values(row).includes(false))) process.exitCode = 1;
}
