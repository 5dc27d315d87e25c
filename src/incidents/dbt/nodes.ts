import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, parse, posix } from "node:path";
import { bareName } from "../../catalog/dbt/shapes.js";
import { tableName } from "../../core/names.js";
import { readBytes } from "../../io/files/text-file.js";
import type { DbtNode } from "../incident.js";
import type { Artifacts, ManifestNode } from "./artifacts.js";

/** A call of `config` alone in its tag. Jinja's strings are skipped whole, since they can hold braces. */
const CONFIG_CALL = /\{\{-?\s*config\s*\((?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^"'])*?\)\s*-?\}\}/gs;
const ITSELF = /(?<![.\w])(this|config|model)\b/;

export function tableOf({ schema, identifier, alias, name }: ManifestNode): string {
  return tableName([schema, identifier || alias || name].filter(Boolean));
}

/** The node that a test's argument names, as in `ref('orders')` or `source('app', 'orders')`. */
export function nodeNamed(call: unknown, test: ManifestNode, { nodes }: Artifacts): string | undefined {
  const [, kind, inside = ""] = /\b(ref|source)\(([^)]*)\)/.exec(String(call)) ?? [];
  const names = [...inside.matchAll(/(?<![=\w]\s*)['"]([^'",]+)['"]/g)].map((match) => match[1]);
  return test.depends_on.nodes.find(
    (id) =>
      nodes.get(id)?.name === names.at(-1) &&
      (kind === "source" ? id.split(".")[2] === names[0] : !id.startsWith("source.")),
  );
}

export function describeNode(
  id: string,
  node: ManifestNode,
  parent: string | undefined,
  artifacts: Artifacts,
): DbtNode {
  const { nodes, about } = artifacts;
  const builtFrom = new Set(parent === undefined ? [] : nodes.get(parent)?.depends_on.nodes);
  for (const earlier of builtFrom) for (const next of nodes.get(earlier)?.depends_on.nodes ?? []) builtFrom.add(next);
  const path = posix.normalize(node.original_file_path.replaceAll("\\", "/"));
  const file = node.resource_type === "model" ? fileAt(path, artifacts) : undefined;
  // Its bytes as they are now, line ends included, or the patch would not apply.
  const text = file === undefined ? node.raw_code || node.raw_sql : readBytes(file).toString("utf8");
  const fixed = whyFixed(id, node, text, artifacts);
  const model = { path, text, exact: file !== undefined, config: configIn(text) };
  // The project may have gained a model since dbt ran.
  const beside = file === undefined ? [] : readdirSync(dirname(file)).map((name) => parse(name).name);
  const { tags, group } = node.config;
  return {
    id,
    adapter: about.adapter_type,
    ...(fixed === undefined ? { model, fixed: null } : { model: null, fixed }),
    shared: {
      ...(Array.isArray(tags) && tags.length > 0 && { tags: tags.map(String) }),
      ...(typeof group === "string" && { group }),
    },
    required: [
      ...Object.entries(node.columns).flatMap(([name, { constraints }]) =>
        constraints.some(({ type }) => /not_null|primary_key/.test(type)) ? name : [],
      ),
      ...[...nodes.values()].flatMap((test) =>
        test.attached_node === id && test.test_metadata.name === "not_null" ? test.column_name : [],
      ),
    ].map(bareName),
    taken: [...[...nodes.values()].map(({ name }) => name), ...beside].filter((name) =>
      /_(unchecked|checked|quarantine|compatible)(_\d+)?$/.test(name),
    ),
    folders: { models: folderOf("model", artifacts), tests: folderOf("test", artifacts) },
    parent: builtFrom.has(id) ? null : (parent ?? null),
  };
}

/** Why a model's SQL cannot move to another name and still do the same. Undefined if it can. */
function whyFixed(
  id: string,
  node: ManifestNode,
  text: string,
  { about, unitTested, macros }: Artifacts,
): string | undefined {
  const { resource_type: type, config, original_file_path: path } = node;
  const code = text.replace(/\{#.*?#\}/gs, "");
  const jinja = jinjaIn(code.replace(CONFIG_CALL, ""));
  const lastConfig = [...code.matchAll(CONFIG_CALL)].at(-1)?.index ?? 0;
  const materialized = String(config.materialized ?? "view");
  if (type !== "model") return `it is a ${type}`;
  if (!["", node.package_name].includes(about.project_name)) return "it is in a package";
  if (!code || !/^(?![/\\])(?!.*\.\.[/\\])[^\p{Cc}]+\.sql$/u.test(path)) return "it is no SQL file in the project";
  // An incremental model may hold rows that a full build would not make again.
  if (!["view", "table", "ephemeral"].includes(materialized)) return `it is built as ${materialized}`;
  // A hook may mask what the new models would show.
  if ([config["pre-hook"], config["post-hook"], config.sql_header].some((hook) => hook && Object.keys(hook).length > 0))
    return "it has a hook";
  if (unitTested.has(id)) return "it has unit tests, which name what it reads";
  if (ITSELF.test(jinja) || code.slice(0, lastConfig).includes("{%"))
    return "its SQL depends on its own name or config";
  // By name, since a build adds the macros that materialise a model to those that it depends on.
  const words = new Set(jinja.match(/\w+/g));
  const called = new Set([...macros].flatMap(([key, { name }]) => (words.has(name) ? key : [])));
  for (const key of called) {
    const macro = macros.get(key);
    if (macro && ITSELF.test(jinjaIn(macro.macro_sql))) return `the macro ${macro.name} depends on its name or config`;
    for (const next of macro?.depends_on.macros ?? []) called.add(next);
  }
  return undefined;
}

/** The code in a template's tags, without its strings. */
function jinjaIn(template: string): string {
  const tags = template.replace(/\{#.*?#\}/gs, "").match(/\{[{%].*?[}%]\}/gs) ?? [];
  return tags.join().replace(/"[^"]*"|'[^']*'/g, "");
}

/** Undefined for one behind a link, since neither `patch` nor `git apply` writes through those. */
function fileAt(path: string, { project }: Artifacts): string | undefined {
  if (project === undefined || path.startsWith("../") || !path.endsWith(".sql")) return undefined;
  const file = join(realpathSync(project), path);
  return existsSync(file) && realpathSync(file) === file ? file : undefined;
}

/** Not the manifest's values, which are those of one target. */
function configIn(text: string): string {
  return (text.replace(/\{#.*?#\}/gs, "").match(CONFIG_CALL) ?? []).join("\n").replaceAll("\r\n", "\n");
}

/** One of `model-paths` or `test-paths`. A node's `path` starts below that, and its `original_file_path` at the project. */
function folderOf(type: "model" | "test", { nodes, about }: Artifacts): string | undefined {
  for (const { resource_type, package_name, path, original_file_path: whole } of nodes.values()) {
    if (resource_type !== type || package_name !== about.project_name || !path || !whole.endsWith(path)) continue;
    const folder = posix.join(whole.slice(0, -path.length).replaceAll("\\", "/"), ".");
    if (!/^(\.\.|\/|\w:)|\p{Cc}/u.test(folder)) return folder;
  }
  return undefined;
}
