import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { tableName } from "../../core/names.js";
import { readBytes } from "../../io/text-file.js";
import type { DbtNode } from "../incident.js";
import type { Artifacts, ManifestNode } from "./artifacts.js";

/** Of a model's config, what readers of its table rely on. */
const KEPT_CONFIG = ["materialized", "alias", "schema", "database", "tags", "grants", "group", "access"];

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
  return {
    id,
    adapter: about.adapter_type,
    model: modelOf(node, artifacts),
    taken: [...nodes.values()]
      .map(({ name }) => name)
      .filter((name) => /_(unchecked|checked|quarantine|compatible)(_\d+)?$/.test(name)),
    parent: builtFrom.has(id) ? null : (parent ?? null),
  };
}

function modelOf(node: ManifestNode, { project, about }: Artifacts): DbtNode["model"] {
  const path = node.original_file_path.replaceAll("\\", "/");
  const code = node.raw_code || node.raw_sql;
  const own = node.resource_type === "model" && ["", node.package_name].includes(about.project_name);
  // An incremental model may hold rows that a full build would not make again.
  const rebuilt = ["", "view", "table", "ephemeral"].includes(String(node.config.materialized ?? ""));
  if (!own || !rebuilt || !code || !/^(?!\/)(?!.*\.\.\/)[^\p{Cc}]+\.sql$/u.test(path)) return null;
  const config = Object.fromEntries(
    KEPT_CONFIG.flatMap((key) => {
      const value = node.config[key];
      return value && Object.keys(value).length > 0 && !(key === "access" && value === "protected")
        ? [[key, value]]
        : [];
    }),
  );
  const file = project === undefined ? undefined : join(project, path);
  const exact =
    file !== undefined && existsSync(file) && realpathSync(file).startsWith(realpathSync(project ?? "") + sep);
  // Its bytes as they are, line ends included, or the patch would not apply.
  return { path, text: exact ? readBytes(file).toString("utf8") : `${code.replace(/\n$/, "")}\n`, exact, config };
}
