import { calledNode } from "../../../catalog/dbt/keys.js";
import { isRelation } from "../../../catalog/dbt/shapes.js";
import { literally } from "../../../claims/text.js";
import { unique } from "../../../core/collections.js";
import { list, oneLine } from "../../../core/prose.js";
import { aliasOf, type Build, type BuildNode, modelName, readBy } from "../build.js";
import { onBoth, type Sides } from "./pairs.js";

const INERT = /\{#[\s\S]*?#\}|\{\{-?\s*config\s*\([\s\S]*?\)\s*-?\}\}|\{%-?\s*(end)?snapshot\b.*?%\}/g;
const INCREMENTAL = /\{%-?\s*if\s+is_incremental\(\)\s*-?%\}((?:(?!\{%)[\s\S])*)\{%-?\s*endif\s*-?%\}/g;
const PLAIN_CALL = /\{\{-?\s*(this|(?:ref|source)\s*\((?:\s*(?:\w+\s*=\s*)?(?:'[^']*'|"[^"]*"|\d+)\s*,?)+\))\s*-?\}\}/g;

/** What there is to compare of one model's SQL. */
export interface Code {
  /** Undefined where it is not at hand for both builds. */
  readonly sql: Sides<string> | undefined;
  /** Its file, its macros, its ephemeral models and what it reads are all as they were. */
  readonly isUntouched: boolean;
  /** Where a change comes from, if not from its own file alone. */
  readonly via: string | undefined;
  /** Its SQL has Jinja, and is not compiled alike in both builds. So a change to a variable does not show. */
  readonly isAssumed: boolean;
  /** What it adds for an incremental run. */
  readonly incremental: Sides<string>;
}

/** `sameParents`: it reads the same tables in both. */
export function codeOf(nodes: Sides<BuildNode>, builds: Sides<Build>, sameParents: boolean): Code {
  const parts = onBoth((side) => partsOf(nodes[side], builds[side]));
  const changed = unique([...parts.before.keys(), ...parts.after.keys()]).filter(
    (name) => parts.before.get(name) !== parts.after.get(name),
  );
  const isUntouched = changed.length === 0 && sameParents;
  const elsewhere = changed.filter((name) => name !== "" && parts.before.has(name) && parts.after.has(name));
  const jinja = onBoth((side) => [...parts[side].values()].join("\n"));
  const filledIn = /\{[{%]/.test(jinja.after.replace(PLAIN_CALL, ""))
    ? "a variable, or other Jinja"
    : "a table that it reads";
  const via = isUntouched ? filledIn : list(elsewhere) || undefined;
  const incremental = onBoth((side) => blocksOf(nodes[side]).map(oneLine).join(" "));
  const known = { isUntouched, via, incremental };
  if (nodes.before.isPython || nodes.after.isPython) return { ...known, sql: undefined, isAssumed: false };

  const compiled = onBoth((side) => steady(nodes[side], builds[side], jinja[side]));
  if (compiled.before && compiled.after) {
    // Where the two forms of an incremental model could not be made one, only its code can be compared.
    const readsItself = onBoth((side) => compiled[side].includes(nodes[side].relation));
    const isHidden = jinja.after.replace(INCREMENTAL, "").includes("is_incremental") && !/\bthis\b/.test(jinja.after);
    const isTwoFormed =
      isHidden || (jinja.after.includes("is_incremental") && readsItself.before !== readsItself.after);
    const isAssumed = isUntouched && isTwoFormed;
    return { ...known, isAssumed, sql: isAssumed ? onBoth(() => compiled.before) : compiled };
  }
  const borrowed: BuildNode[] = [];
  const fromOther = (inlined: BuildNode): string => {
    const twins = onBoth((side) => builds[side].nodes.get(inlined.id));
    const texts = onBoth((side) => twins[side] && JSON.stringify([...partsOf(twins[side], builds[side])]));
    borrowed.push(inlined);
    return (texts.before === texts.after && (twins.before?.compiled || twins.after?.compiled)) || "";
  };
  const own = onBoth((side) => compiled[side] || rendered(nodes[side], builds[side], fromOther));
  if (own.before && own.after) return { ...known, isAssumed: borrowed.length > 0, sql: own };
  const lent = isUntouched && (own.before || own.after);
  return { ...known, isAssumed: isUntouched && nodes.after.raw !== "", sql: lent ? onBoth(() => lent) : undefined };
}

/** The texts that its SQL is made from, by what they are called. Its own has no name. */
function partsOf(node: BuildNode, build: Build): Map<string, string> {
  const inlined = readBy(node, build).filter((parent) => !isRelation(parent));
  const macros = new Set([node, ...inlined].flatMap((one) => one.macros));
  for (const id of macros) for (const called of build.macros[id]?.depends_on.macros ?? []) macros.add(called);
  const tidy = (text: string): string =>
    text
      .replace(INERT, "")
      .replace(node.isPython ? /^\s*#.*$|[ \t\r]+$/gm : /^\s*--[^{\n]*$|^[ \t]+|[ \t\r]+$/gm, "")
      .replace(/\n+/g, "\n")
      .trim();
  // dbt's own change with its version, and are no part of a pull request.
  const own = [...macros].filter((id) => !id.startsWith("macro.dbt."));
  return new Map([
    // A manifest may have been stripped of its code.
    ["", node.raw ? tidy(node.raw) : (node.digest ?? "")],
    ...inlined.map((one) => [`the ephemeral model ${modelName(one)}`, tidy(one.raw)] as const),
    ...own.map((id) => [`the macro ${id.split(".").at(-1)}`, tidy(build.macros[id]?.macro_sql ?? "")] as const),
  ]);
}

function blocksOf({ raw }: BuildNode): string[] {
  return [...raw.replace(INERT, "").matchAll(INCREMENTAL)].map(([, block = ""]) => block.trim());
}

/** Its compiled SQL as for a first run, without what differs from each run to the next. */
function steady(node: BuildNode, build: Build, jinja: string): string {
  let sql = node.compiled;
  for (const block of blocksOf(node).filter((text) => /\w/.test(text.replace(/\{\{.*?\}\}/gs, "")))) {
    const pieces = block.split(/\{\{.*?\}\}/s).map((piece) => piece.split(/\s+/).map(literally).join("\\s+"));
    sql = sql.replace(new RegExp(pieces.join(".*?") + (block.endsWith("}}") ? "$" : ""), "m"), "");
  }
  const { invocation_id: run, generated_at: time } = build.metadata;
  if (run) sql = sql.replaceAll(run, "invocation_id");
  if (time && /run_started_at|\.(now|today|utcnow)\(/.test(jinja))
    sql = sql.replace(new RegExp(`${literally(time.slice(0, 10))}([ T][\\d:.+]+Z?)?`, "g"), "run_started_at");
  // Such as the name of each branch of dbt_utils' union_relations.
  for (const parent of [node, ...readBy(node, build)])
    if (parent.relation) sql = sql.replaceAll(`'${parent.relation}'`, () => `'${aliasOf(parent)}'`);
  return sql;
}

/** The SQL of a model whose only Jinja names tables. Empty for any other. `lend` may have an ephemeral one's. */
function rendered(node: BuildNode, build: Build, lend: (inlined: BuildNode) => string): string {
  const sql = node.raw
    .replace(INERT, "")
    .replace(INCREMENTAL, "")
    .replace(PLAIN_CALL, (whole, call: string) => {
      const named =
        call === "this" ? node : build.nodes.get(calledNode(call, node.depends_on.nodes, build.nodes) ?? "");
      if (!named || isRelation(named)) return named?.relation || whole;
      return `(${rendered(named, build, lend) || lend(named) || whole}\n)`;
    });
  return /\{[{%]/.test(sql) ? "" : sql.trim();
}
