import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { docsBlocks, rendered } from "../../src/catalog/dbt/export/jinja.js";
import { writeFiles } from "./folders.js";

/** Applies a patch that both `git apply` and `patch` must take. */
export function apply(dir, input) {
  if (!input) return;
  execFileSync("git", ["apply", "--check"], { cwd: dir, input, stdio: "pipe" });
  execFileSync("patch", ["-p1", "--force", "--binary"], { cwd: dir, input });
}

/** Stands in for `dbt compile`, for models without versions in one folder. Their SQL has no Jinja. */
export function writeManifest(dir, version = "1.10.23") {
  const read = (name) => readFileSync(join(dir, "models", name), "utf8");
  const names = readdirSync(join(dir, "models"));
  const blocks = names.filter((name) => name.endsWith(".md")).flatMap((name) => docsBlocks(read(name)));
  const render = (text = "") => rendered(text, new Map(blocks.map((block) => [block.name, block.text])));
  const { models, metrics = [], semantic_models = [] } = parse(read("s.yml"), { merge: true });
  const nodes = models.flatMap(({ name, description, config, meta = config?.meta, columns = [] }) => {
    const [id, sql] = [`model.sky.${name}`, names.includes(`${name}.sql`) ? read(`${name}.sql`) : ""];
    const model = {
      ...{
        resource_type: "model",
        package_name: "sky",
        name,
        schema: "main",
        original_file_path: `models/${name}.sql`,
      },
      ...{ description: render(description), raw_code: sql, compiled_code: sql },
      config: {
        meta: JSON.parse(JSON.stringify(meta ?? {}), (_, own) => (typeof own === "string" ? render(own) : own)),
      },
      columns: Object.fromEntries(columns.map((own) => [own.name, { ...own, description: render(own.description) }])),
    };
    const tests = columns.flatMap(({ name: column_name, tests, data_tests = tests ?? [] }) =>
      data_tests.map((test) => {
        const [kind, { config, arguments: nested, ...flat }] =
          typeof test === "string" ? [test, {}] : Object.entries(test)[0];
        const parents = [...((nested ?? flat).to?.match(/(?<=')\w+/g) ?? [])].map((parent) => `model.sky.${parent}`);
        const own = `${kind}_${name}_${column_name}`;
        const test_metadata = { name: kind, kwargs: { ...(nested ?? flat), column_name } };
        const node = { resource_type: "test", name: own, column_name, attached_node: id, config, test_metadata };
        return [`test.sky.${own}`, { ...node, depends_on: { nodes: [...parents, id] } }];
      }),
    );
    return [[id, model], ...tests];
  });
  const manifest = {
    metadata: {
      dbt_schema_version: "https://schemas.getdbt.com/dbt/manifest/v12.json",
      ...{ project_name: "sky", dbt_version: version },
    },
    nodes: Object.fromEntries(nodes),
    metrics: Object.fromEntries(
      metrics.map((own) => [`metric.sky.${own.name}`, { ...own, description: render(own.description) }]),
    ),
    semantic_models: Object.fromEntries(
      semantic_models.map((own) => [
        `semantic_model.sky.${own.name}`,
        { ...own, depends_on: { nodes: [`model.sky.${own.name}`] } },
      ]),
    ),
  };
  writeFiles(dir, { "target/manifest.json": JSON.stringify(manifest) });
}
