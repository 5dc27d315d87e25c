import { posix } from "node:path";
import { isRecord } from "../../../core/collections.js";
import { tableName } from "../../../core/names.js";
import { bareName, isRelation, nameOf } from "../shapes.js";
import type { DbtProject } from "./project.js";
import { type Fields, itemsOf, topOf } from "./properties.js";

/** A model, seed, snapshot or source table. Each version of a model is one. */
export interface Resource {
  /** As in the manifest. */
  readonly id: string;
  /** The key that lists it in YAML. */
  readonly kind: string;
  readonly name: string;
  readonly version: string;
  /** For a source's table, the source's name. */
  readonly source: string;
  /** Empty for the project's own. */
  readonly package: string;
  readonly file: string;
  /** Empty where only dbt could tell. Without a manifest, only a source's has a schema. */
  readonly table: string;
  readonly customSchema: string;
  readonly columns: readonly string[];
}

export function resourcesOf(project: DbtProject): Resource[] {
  const { manifest } = project;
  if (!manifest) return fromFiles(project);
  return Object.entries({ ...manifest.nodes, ...manifest.sources })
    .filter(([, node]) => isRelation(node))
    .map(([id, node]) => ({
      ...{ id, kind: `${node.resource_type}s`, name: node.name, version: node.version },
      source: node.resource_type === "source" ? node.source_name || (id.split(".")[2] ?? "") : "",
      package: node.package_name === project.name ? "" : node.package_name,
      file: node.original_file_path.replaceAll("\\", "/"),
      table: nameOf(node),
      customSchema: node.config.schema,
      columns: Object.keys(node.columns).map(bareName),
    }));
}

/** The file that builds a model, seed or snapshot. */
type Code = Pick<Resource, "kind" | "name" | "file"> & { readonly sql: string };

const SNAPSHOT = /\{%-?\s*snapshot\s+(\w+)(.*?)endsnapshot/gs;
const textOf = (value: unknown): string => String(value ?? "");
const stem = (path: string): string => posix.parse(path).name;

/** What a fresh checkout says, where dbt has not run. */
function fromFiles(project: DbtProject): Resource[] {
  const { files, read } = project;
  const listed = (kind: string) => [...project.properties.values()].flatMap((file) => itemsOf(topOf(file), kind));
  const renames =
    /^\s*\+?alias\s*:/m.test(read("dbt_project.yml")) ||
    files.macros.some((path) => /macro\s+generate_alias_name/.test(read(path)));
  const blank = { version: "", source: "", package: "", file: "", customSchema: "", columns: [] };

  const built = ({ kind, name, file, sql }: Code, entries: Fields[], version = ""): Resource => {
    // The SQL's own config wins over YAML. Null is a setting that takes Jinja to work out.
    const setting = (key: string): string | null => {
      const call = /\bconfig\s*\(.*?\)\s*-?(\}\}|$)/ms.exec(sql.replace(/\{#.*?#\}/gs, ""))?.[0] ?? "";
      const inSql = new RegExp(`\\b${key}["']?\\s*[=:]\\s*(?:["']([^"']*)["']\\s*[,)}])?`).exec(call);
      const inYaml = entries.map(({ config }) => (isRecord(config) ? textOf(config[key]) : "")).find(Boolean) ?? "";
      return inSql ? (inSql[1] ?? null) : inYaml.includes("{") ? null : inYaml;
    };
    const alias = renames ? null : setting("alias");
    return {
      ...{ ...blank, kind, name, version, file },
      id: [kind.slice(0, -1), project.name, name, ...(version ? [`v${version}`] : [])].join("."),
      table: alias === null ? "" : tableName([alias || (version ? `${name}_v${version}` : name)]),
      customSchema: setting("target_schema") || (setting("schema") ?? ""),
    };
  };

  const code = [
    ...files.models
      .filter((file) => /\.(sql|py)$/.test(file))
      .map((file) => ({ kind: "models", name: stem(file), file, sql: read(file) })),
    ...files.seeds
      .filter((file) => file.endsWith(".csv"))
      .map((file) => ({ kind: "seeds", name: stem(file), file, sql: "" })),
    ...files.snapshots.flatMap((file) =>
      [...read(file).matchAll(SNAPSHOT)].map(([, name = "", sql = ""]) => ({ kind: "snapshots", name, file, sql })),
    ),
  ];
  const unlisted = new Map(code.map((one) => [`${one.kind} ${one.name}`, one]));
  const described = ["models", "seeds", "snapshots"].flatMap((kind) =>
    listed(kind).flatMap((entry) => {
      const name = textOf(entry.fields.name);
      const take = (...stems: unknown[]): Code => {
        const own = stems.map((one) => unlisted.get(`${kind} ${one}`)).find(Boolean);
        unlisted.delete(`${kind} ${own?.name}`);
        return { file: "", sql: "", ...own, kind, name };
      };
      const versions = itemsOf(entry, "versions").map(({ fields }) =>
        built(take(fields.defined_in, `${name}_v${fields.v}`, name), [fields, entry.fields], textOf(fields.v)),
      );
      return versions.length > 0 ? versions : built(take(name), [entry.fields]);
    }),
  );
  const sources = listed("sources").flatMap((source) =>
    itemsOf(source, "tables").map(({ fields: { name, identifier } }): Resource => {
      const { name: owner, schema } = source.fields;
      const table = tableName([schema ?? owner, identifier ?? name].map((part) => bareName(textOf(part))));
      const id = `source.${project.name}.${owner}.${name}`;
      return { ...blank, id, kind: "sources", name: textOf(name), source: textOf(owner), table };
    }),
  );
  return [...described, ...[...unlisted.values()].map((one) => built(one, [])), ...sources];
}
