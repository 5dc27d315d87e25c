import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { z } from "zod";
import { unique } from "../../../core/collections.js";
import { fileError } from "../../../io/files/file-error.js";
import { readBytes, readTextFile, type SizeLimit } from "../../../io/files/text-file.js";
import { parseYaml } from "../../../io/formats/data-file.js";
import { part } from "../../loose-shapes.js";
import { readArtifact } from "../dbt-entries.js";
import { parseDbtJson } from "../json.js";
import { manifestFile } from "../shapes.js";
import { docsBlocks } from "./jinja.js";
import { type Properties, readProperties } from "./properties.js";

const folders = (...usual: string[]) => z.array(z.string()).catch(usual);
const projectFile = z.object({
  name: z.string().catch(""),
  "target-path": z.string().catch("target"),
  "model-paths": folders("models"),
  "seed-paths": folders("seeds"),
  "snapshot-paths": folders("snapshots"),
  "analysis-paths": folders("analyses"),
  "macro-paths": folders("macros"),
  "docs-paths": folders(),
  flags: part({ require_generic_test_arguments_property: z.boolean().optional().catch(undefined) }),
});
const text = z.string().catch("");
const buildFile = z.object({
  metadata: part({ dbt_version: text }),
  nodes: z.record(z.string(), part({ raw_code: text, compiled_code: text })),
});

/** A dbt project's own files, without its packages. Paths start at its folder. */
export interface DbtProject {
  readonly name: string;
  /** The paths of the files of each kind. */
  readonly files: Readonly<Record<"models" | "seeds" | "snapshots" | "macros", readonly string[]>>;
  readonly properties: ReadonlyMap<string, Properties>;
  /** The YAML files that are not YAML in UTF-8, with their text as far as it can be read. */
  readonly broken: ReadonlyMap<string, string>;
  /** By name, and by `package.name`. */
  readonly docs: ReadonlyMap<string, string>;
  /** The Markdown files that a patch can change. */
  readonly markdown: ReadonlyMap<string, string>;
  readonly flags: z.infer<typeof projectFile>["flags"];
  /** What the manifest says of dbt itself and of each model's SQL. */
  readonly build: z.infer<typeof buildFile> | undefined;
  readonly manifest: z.infer<typeof manifestFile> | undefined;
  /** A file's text with its own line ends and byte-order mark, which a patch has to match. */
  read(path: string): string;
  has(path: string): boolean;
}

export function readDbtProject(dir: string, limit: SizeLimit): DbtProject {
  const settingsPath = join(dir, "dbt_project.yml");
  if (!existsSync(settingsPath)) throw fileError(dir, null, "not a dbt project: it has no dbt_project.yml.");
  const settings = projectFile.safeParse(parseYaml(settingsPath, readTextFile(settingsPath)).value).data;
  if (!settings) throw fileError(settingsPath, null, 'expected settings such as "name".');
  const { name } = settings;
  const under = (roots: readonly string[]): string[] =>
    roots.map((root) => posix.join(root, ".")).flatMap((root) => (/^(\.\.|\/)/.test(root) ? [] : filesIn(dir, root)));
  const files = {
    models: under(settings["model-paths"]),
    seeds: under(settings["seed-paths"]),
    snapshots: under(settings["snapshot-paths"]),
    macros: under(settings["macro-paths"]),
  };
  const all = unique([
    ...Object.values(files).flat(),
    ...under([...settings["analysis-paths"], ...settings["docs-paths"]]),
  ]);
  const read = (path: string): string => readBytes(join(dir, path)).toString("utf8");

  const [properties, broken] = [new Map<string, Properties>(), new Map<string, string>()];
  for (const path of all.filter((file) => /\.ya?ml$/.test(file))) {
    const bytes = readBytes(join(dir, path));
    const parsed = isUtf8(bytes) ? readProperties(bytes.toString("utf8")) : undefined;
    if (parsed) properties.set(path, parsed);
    else broken.set(path, bytes.toString("utf8").replaceAll("\0", ""));
  }

  const path = resolve(dir, settings["target-path"], "manifest.json");
  const artifact = existsSync(path) ? { path, value: parseDbtJson(path, readTextFile(path, limit)) } : undefined;
  const [manifest, build] = [
    artifact && readArtifact(artifact, manifestFile),
    artifact && readArtifact(artifact, buildFile),
  ];
  const pages = all.filter((file) => file.endsWith(".md"));
  const markdown = new Map(
    pages.filter((file) => isUtf8(readBytes(join(dir, file)))).map((file) => [file, read(file)]),
  );
  const blocks = [
    ...Object.values(manifest?.docs ?? {}).map((doc) => [doc.package_name, doc.name, doc.block_contents] as const),
    ...pages.flatMap((file) => docsBlocks(read(file)).map((block) => [name, block.name, block.text] as const)),
  ];
  const docs = new Map(
    blocks.flatMap(([owner, block, text]) => [block, `${owner}.${block}`].map((key) => [key, text] as const)),
  );
  const has = (file: string): boolean => existsSync(join(dir, file));
  return { name, files, properties, broken, docs, markdown, flags: settings.flags, build, manifest, read, has };
}

/** Neither `patch` nor `git apply` writes through a link, so links are left out. */
function filesIn(dir: string, folder: string): string[] {
  if (!existsSync(join(dir, folder))) return [];
  return readdirSync(join(dir, folder), { withFileTypes: true })
    .filter(({ name }) => !/^(\.|dbt_packages$)/.test(name))
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return entry.isDirectory() ? filesIn(dir, path) : entry.isFile() ? path : [];
    })
    .sort();
}
