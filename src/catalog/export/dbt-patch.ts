import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createTwoFilesPatch } from "diff";
import { sameName, type Target, tablePath, targetName } from "../../core/names.js";
import { fileError } from "../../io/text-file.js";
import { addDescription, findResources, newPropertiesFile, SharedDescription } from "./dbt-yaml.js";

/** Folders that dbt writes, or that hold other people's code. */
const NOT_SOURCE = /^(\..*|target|logs|dbt_packages|dbt_modules|node_modules|venv)$/;

export interface Addition extends Target {
  readonly text: string;
}

export interface DbtPatch {
  /** For `patch -p1` in the dbt project's folder. Empty if the project has it all already. */
  readonly patch: string;
  readonly files: readonly string[];
  readonly skipped: readonly { readonly target: string; readonly reason: string }[];
}

/** Turns approved sentences into a patch for a dbt project's own YAML files. It changes no file. */
export function dbtPatch(dir: string, additions: readonly Addition[], defaultSchema = ""): DbtPatch {
  if (!existsSync(join(dir, "dbt_project.yml")))
    throw fileError(dir, null, "not a dbt project: it has no dbt_project.yml.");
  const paths = sourceFiles(dir, "");
  const original = new Map(
    paths.filter((path) => /\.ya?ml$/.test(path)).map((path) => [path, readFileSync(join(dir, path), "utf8")]),
  );
  const edited = new Map(original);
  const skipped = additions.flatMap((addition) => {
    const reason = apply(addition, edited, paths, defaultSchema);
    return reason ? { target: targetName(addition), reason } : [];
  });
  const changed = [...edited].filter(([path, text]) => text !== original.get(path));
  const diffs = changed.map(([path, text]) => {
    const diff = createTwoFilesPatch(
      original.has(path) ? `a/${path}` : "/dev/null",
      `b/${path}`,
      original.get(path) ?? "",
      text,
      undefined,
      undefined,
      { context: 3 },
    );
    return diff.slice(diff.indexOf("--- "));
  });
  return { patch: diffs.join(""), files: changed.map(([path]) => path), skipped };
}

function sourceFiles(dir: string, below: string): string[] {
  return readdirSync(join(dir, below), { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) => (entry.isDirectory() ? sourceFiles(dir, `${below}${entry.name}/`) : below + entry.name))
    .sort();
}

/** Returns why it could not. */
function apply(
  { table, column, text }: Addition,
  files: Map<string, string>,
  paths: readonly string[],
  defaultSchema: string,
): string | undefined {
  const [name = "", schema = defaultSchema] = tablePath(table).reverse();
  const find = () =>
    [...files].flatMap(([path, content]) =>
      findResources(content, name).map((resource) => ({ path, content, ...resource })),
    );
  const model = paths.find(
    (path) => /^models\/.*\.(sql|py)$/.test(path) && sameName(basename(path).replace(/\.\w+$/, ""), name),
  );
  const own = model?.replace(/\.\w+$/, ".yml");
  if (own && !files.has(own) && find().every(({ sourceSchema = schema }) => !sameName(sourceSchema, schema)))
    files.set(own, newPropertiesFile(basename(own, ".yml")));

  // A model often has the name of the source that it cleans, so a source counts only in its own schema.
  const sources = find().filter(({ sourceSchema }) => sourceSchema !== undefined && sameName(sourceSchema, schema));
  const [place, another] =
    sources.length > 0 ? sources : find().filter(({ sourceSchema }) => sourceSchema === undefined);
  if (!place) return "The project has no model, seed, snapshot or source of this name and schema.";
  if (another) return `Both ${place.path} and ${another.path} describe a table of this name.`;
  try {
    const content = addDescription(place.content, place.entry, column, text);
    if (findResources(content, name).length === 0)
      return `The layout of ${place.path} is one that Metamend cannot edit safely.`;
    files.set(place.path, content);
    return undefined;
  } catch (error) {
    if (!(error instanceof SharedDescription)) throw error;
    return `Its description in ${place.path} is shared through a YAML anchor.`;
  }
}
