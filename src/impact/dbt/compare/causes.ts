import { findNamed, sameName, tableName } from "../../../core/names.js";
import type { Field } from "../../../sql/outline/outline.js";
import { compareTypes } from "../../column-types.js";
import { aliasOf, type BuildNode } from "../build.js";
import type { Cause, Effect, Hit } from "../cause.js";
import { compareRows, isRedefined } from "./outlines.js";
import { onBoth, type Pair, SIDES, type Sides, sameAlias, sameHome } from "./pairs.js";
import { compareSettings } from "./settings.js";
import type { Compared, Tables } from "./tables.js";

const EFFECTS: Partial<Record<Cause["kind"], Effect>> = {
  ...{ "drop-table": "dropped", "drop-column": "dropped", "rename-table": "renamed", "rename-column": "renamed" },
  ...{ "change-expression": "changes", "change-rows": "changes", "change-type": "changes", replace: "possible" },
};

/** The differences between two builds' tables. One that only follows from a parent's is a hit of that, and no cause. */
export class Causes {
  readonly all: Cause[] = [];
  readonly hits: Hit[] = [];
  readonly #tables: Tables;
  readonly #retyped = new Set<Pair>();

  constructor(tables: Tables) {
    this.#tables = tables;
    for (const pair of tables.pairs) {
      const compared = tables.compared(pair);
      if (compared) this.#table(compared);
      else this.#add(pair, { kind: pair.after ? "add-table" : "drop-table" });
    }
  }

  #add(pair: Pair, found: Cause, effect = EFFECTS[found.kind]): void {
    const cause = { ...found, pair };
    this.all.push(cause);
    if (effect && !cause.widens)
      this.hits.push({ cause, pair, column: cause.column ?? null, effect, to: cause.to ?? undefined, hops: 0 });
  }

  #table(compared: Compared): void {
    const { pair, nodes, code, outlines, shapes } = compared;
    this.#name(pair, nodes);
    for (const cause of compareSettings(nodes)) this.#add(pair, cause);
    const via = code?.via && { via: code.via };
    const unread = whyUnread(compared);
    if (unread) this.#add(pair, { kind: "replace", unread, ...via });
    const rows = outlines ? compareRows(outlines) : [];
    if (code && code.incremental.before !== code.incremental.after) rows.push({ kind: "filter", ...code.incremental });
    for (const { kind: object, ...texts } of rows) this.#add(pair, { kind: "change-rows", object, ...texts, ...via });

    // Where one side has a `*` of unknown columns, it may have any that the other names.
    const open = onBoth((side) => shapes[side].rest.length > 0);
    const isOpened = open.before !== open.after;
    for (const { name } of isOpened && open.after ? [] : compared.dropped)
      if (!this.#follows(pair, name, "dropped")) this.#add(pair, { kind: "drop-column", column: name, ...via });
    const parents = this.#tables.parentsOf(nodes.after, "after");
    for (const { name } of isOpened && open.before ? [] : compared.added)
      if (!parents.some((parent) => findNamed(this.#tables.compared(parent)?.added ?? [], name)))
        this.#add(pair, { kind: "add-column", column: name });
    for (const both of compared.kept) {
      const [column, to] = [both.before.name, both.after.name];
      if (!sameName(column, to) && !this.#follows(pair, column, "renamed", to))
        this.#add(pair, { kind: "rename-column", column, to });
      const texts = onBoth((side) => both[side].text);
      const redefined = outlines && isRedefined(both, rows.length > 0) ? { ...texts, ...via } : undefined;
      const types = retyped(both, nodes);
      if (types) this.#retyped.add(pair);
      const widens = !redefined && types !== undefined && compareTypes(types.before, types.after) === "wider";
      if (types && (redefined || !parents.some((parent) => this.#retyped.has(parent))))
        this.#add(pair, { kind: "change-type", column, from: types.before, to: types.after, widens, ...redefined });
      else if (redefined) this.#add(pair, { kind: "change-expression", column, ...redefined });
    }
  }

  #name(pair: Pair, nodes: Sides<BuildNode>): void {
    const { builds, pairs } = this.#tables;
    const isAtHome = sameHome(nodes, builds);
    if (isAtHome && sameAlias(nodes, builds)) return;
    const { before, after } = nodes;
    const home = isAtHome ? [] : [after.settings.database, after.config.schema || after.schema];
    const to = tableName([...home.flatMap((part) => (part ? String(part) : [])), aliasOf(after)]);
    const taken = pairs.some(
      (other) =>
        other.after &&
        sameName(aliasOf(other.after), aliasOf(before)) &&
        sameHome({ before, after: other.after }, builds),
    );
    this.#add(pair, { kind: "rename-table", to, taken }, taken ? "changes" : "renamed");
  }

  /** Whether a parent's column of that name has the same fate, which then is this one's cause too. */
  #follows(pair: Pair, column: string, effect: Effect, to?: string): boolean {
    const parents = this.#tables.parentsOf(pair.before, "before");
    const above = this.hits.find(
      (hit) =>
        hit.effect === effect &&
        parents.includes(hit.pair) &&
        sameName(hit.column ?? "", column) &&
        sameName(hit.to ?? "", to ?? ""),
    );
    if (above) this.hits.push({ ...above, pair, column, hops: above.hops + 1 });
    return above !== undefined;
  }
}

function whyUnread({ nodes, code, outlines, isSame }: Compared): string | undefined {
  if (outlines) {
    const rests = onBoth((side) => JSON.stringify(outlines[side].rest.map(({ key, without }) => [key, without])));
    if (rests.before === rests.after) return undefined;
    return 'Its "*" changed, and what that stands for is not known. Run "dbt docs generate" for both builds.';
  }
  if (!code) {
    const isEdited = nodes.after.resource_type === "seed" && nodes.before.digest !== nodes.after.digest;
    if (!isEdited || SIDES.every((side) => nodes[side].built)) return undefined;
    return 'Its file changed, and its columns are not known. Run "dbt seed" and "dbt docs generate" for both builds.';
  }
  if (isSame) return undefined;
  if (SIDES.some((side) => nodes[side].isPython)) return "It is a Python model, and its code changed.";
  return code.sql
    ? "Its SQL changed, and has syntax that Metamend cannot follow."
    : 'It changed, and is not compiled in both builds. Run "dbt compile" or "dbt docs generate".';
}

/** A contract's types come first, since catalog.json may be from before the change. */
function retyped(column: Sides<Field>, nodes: Sides<BuildNode>): Sides<string> | undefined {
  const promised = onBoth((side) =>
    nodes[side].hasContract ? (findNamed(Object.values(nodes[side].columns), column[side].name)?.data_type ?? "") : "",
  );
  const built = onBoth((side) => findNamed(nodes[side].built ?? [], column[side].name)?.type ?? "");
  return [promised, built].find(({ before, after }) => before && after && compareTypes(before, after) !== "same");
}
