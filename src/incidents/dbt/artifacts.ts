import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { dbtArtifactKind, readArtifact } from "../../catalog/dbt/dbt-entries.js";
import { parseDbtJson } from "../../catalog/dbt/json.js";
import { listOf, part, text } from "../../catalog/loose-shapes.js";
import { fileError } from "../../io/files/file-error.js";
import { readTextFile, type SizeLimit } from "../../io/files/text-file.js";

// Loose on purpose: unknown keys are ignored, and so is the version.

const anything = z.record(z.string(), z.unknown()).catch({});
const time = z
  .string()
  .refine((given) => !Number.isNaN(Date.parse(given)))
  // Before dbt 1.0 some times had no zone. All are UTC.
  .transform((given) => new Date(/Z$|[+-]\d\d:?\d\d$/.test(given) ? given : `${given}Z`).toISOString());
const node = z.object({
  ...{ resource_type: text, name: text, package_name: text, language: text, path: text, original_file_path: text },
  ...{ database: text, schema: text, alias: text, identifier: text, raw_code: text, raw_sql: text },
  ...{ column_name: text, attached_node: text, loaded_at_field: text },
  config: anything,
  columns: z.record(z.string(), part({ constraints: listOf(part({ type: text })) })).catch({}),
  freshness: part({ filter: text }),
  depends_on: part({ nodes: listOf(text) }),
  test_metadata: part({ name: text, namespace: text, kwargs: anything }),
});
const macro = part({ name: text, macro_sql: text, depends_on: part({ macros: listOf(text) }) });
const manifestFile = z.object({
  metadata: part({ adapter_type: text, project_name: text }),
  nodes: z.record(z.string(), node),
  sources: z.record(z.string(), node).default({}),
  macros: z.record(z.string(), macro).catch({}),
  unit_tests: z.record(z.string(), part({ depends_on: part({ nodes: listOf(text) }) })).catch({}),
});
const age = part({ count: z.number().catch(0), period: text });
const resultsFile = z.object({
  metadata: z.object({ generated_at: time }),
  args: part({ which: text, empty: z.boolean().catch(false), sample: z.unknown().optional() }),
  results: z.array(
    z.object({
      ...{ unique_id: z.string(), status: text, message: text, error: text, max_loaded_at: text },
      criteria: part({ warn_after: age, error_after: age }),
    }),
  ),
});

export type ManifestNode = z.infer<typeof node>;
export type ResultsFile = z.infer<typeof resultsFile>;

export interface Artifacts {
  /** The dbt project's folder, if it is there. */
  readonly project: string | undefined;
  readonly about: z.infer<typeof manifestFile>["metadata"];
  readonly nodes: ReadonlyMap<string, ManifestNode>;
  readonly macros: ReadonlyMap<string, z.infer<typeof macro>>;
  /** The ids of the nodes that have unit tests. */
  readonly unitTested: ReadonlySet<string>;
  readonly tests: ResultsFile | undefined;
  readonly freshness: ResultsFile | undefined;
}

/** Takes dbt's target folder, or the project's folder with one in it. */
export function readArtifacts(given: string, limit: SizeLimit): Artifacts {
  if (!existsSync(given)) throw fileError(given, null, "no such folder.", "file_not_found");
  const target = [given, join(given, "target"), join(given, "..")].find(
    (dir, i) => (i < 2 || given.endsWith(".json")) && existsSync(join(dir, "manifest.json")),
  );
  if (target === undefined) throw fileError(given, null, 'there is no manifest.json here. Run "dbt build" first.');
  const load = <T>(name: string, kind: string, schema: z.ZodType<T>): T => {
    const path = join(target, name);
    const value = parseDbtJson(path, readTextFile(path, limit));
    if (dbtArtifactKind(value) !== kind) throw fileError(path, null, `this is not dbt's ${name}.`);
    return readArtifact({ path, value }, schema);
  };
  const results = (name: string, kind: string): ResultsFile | undefined =>
    existsSync(join(target, name)) ? load(name, kind, resultsFile) : undefined;
  const [tests, freshness] = [results("run_results.json", "run-results"), results("sources.json", "sources")];
  const missing = 'there is no run_results.json or sources.json here. Run "dbt build" or "dbt source freshness" first.';
  if (!tests && !freshness) throw fileError(target, null, missing);
  const { metadata: about, nodes, sources, macros, unit_tests } = load("manifest.json", "manifest", manifestFile);
  const project = [join(target, ".."), join(target, "..", "..")].find((dir) =>
    existsSync(join(dir, "dbt_project.yml")),
  );
  const unitTested = new Set(Object.values(unit_tests).flatMap(({ depends_on }) => depends_on.nodes));
  return {
    ...{ project, about, unitTested, tests, freshness },
    nodes: new Map(Object.entries({ ...nodes, ...sources })),
    macros: new Map(Object.entries(macros)),
  };
}
