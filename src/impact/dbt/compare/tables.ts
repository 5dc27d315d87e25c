import { isRelation } from "../../../catalog/dbt/shapes.js";
import { isRecord, unique } from "../../../core/collections.js";
import { findNamed, sameName } from "../../../core/names.js";
import type { Dialect } from "../../../core/schema.js";
import { type Field, type Outline, shownFields, tableOutline } from "../../../sql/outline/outline.js";
import { readOutline } from "../../../sql/outline/read-outline.js";
import { tokenize } from "../../../sql/tokens.js";
import { aliasOf, type Build, type BuildNode, readBy } from "../build.js";
import { type Code, codeOf } from "./code.js";
import { type ColumnChanges, compareColumns } from "./outlines.js";
import { onBoth, type Pair, pairUp, SIDES, type Side, type Sides } from "./pairs.js";

const SNAPSHOT_COLUMNS = ["dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"];

/** One table that both builds have, side by side. */
export interface Compared extends ColumnChanges {
  readonly pair: Pair;
  readonly nodes: Sides<BuildNode>;
  /** Undefined for a seed or a source. */
  readonly code: Code | undefined;
  /** Undefined where its SQL was not read. */
  readonly outlines: Sides<Outline> | undefined;
  /** The outlines, or else its columns as catalog.json has them. */
  readonly shapes: Sides<Outline>;
  /** As far as can be told, it is made as it was. */
  readonly isSame: boolean;
  /** The columns that it names and its parents have lost. */
  readonly missing: readonly { readonly pair: Pair; readonly column: string }[];
}

/** Reads each table of two builds, with its parents' renames undone, so that one which only follows them is the same. */
export class Tables {
  readonly pairs: readonly Pair[];
  readonly #byId: Sides<ReadonlyMap<string, Pair>>;
  readonly #compared = new Map<Pair, Compared>();

  constructor(
    readonly builds: Sides<Build>,
    readonly dialect: Dialect,
  ) {
    this.pairs = pairUp(builds);
    this.#byId = onBoth((side) => new Map(this.pairs.flatMap((pair) => (pair[side] ? [[pair[side].id, pair]] : []))));
    for (const pair of this.pairs) {
      const { before, after } = pair;
      if (before && after) this.#compared.set(pair, this.#compare(pair, { before, after }));
    }
  }

  compared(pair: Pair): Compared | undefined {
    return this.#compared.get(pair);
  }

  pairOf(id: string, side: Side): Pair | undefined {
    return this.#byId[side].get(id);
  }

  parentsOf(node: Pick<BuildNode, "depends_on"> | undefined, side: Side): Pair[] {
    const read = node ? readBy(node, this.builds[side]) : [];
    return read.filter(isRelation).flatMap(({ id }) => this.pairOf(id, side) ?? []);
  }

  /** Its columns' names in one build, as far as they are known. */
  columnsOf(pair: Pair, side: Side): string[] {
    const [outline, node] = [this.outlineOf(pair, side), pair[side]];
    const listed = outline.rest.length > 0 ? [...(node?.built ?? []), ...Object.values(node?.columns ?? {})] : [];
    return unique([...shownFields(outline), ...listed], ({ name }) => name.toLowerCase()).map(({ name }) => name);
  }

  /** As others read it. A renamed column keeps its old key, and its old name is lost. */
  outlineOf(pair: Pair, side: Side): Outline {
    const { id } = pair.either;
    const { shapes, kept = [] } = this.compared(pair) ?? {};
    const renamed = kept.filter(({ before, after }) => !sameName(before.name, after.name));
    const columns = (shapes ? shownFields(shapes[side]) : []).map((field) => {
      const old = renamed.find(({ after }) => after === field)?.before ?? field;
      return { name: field.name, key: old.name.toLowerCase() };
    });
    const gone =
      side === "after" ? [...(this.compared(pair)?.dropped ?? []), ...renamed.map(({ before }) => before)] : [];
    const lost = gone.map(({ name }) => ({ name, key: name.toLowerCase(), lost: `${id}\0${name}` }));
    const open = !shapes || shapes[side].rest.length > 0;
    return tableOutline({ id, label: aliasOf(pair[side] ?? pair.either), open }, [...columns, ...lost]);
  }

  #compare(pair: Pair, nodes: Sides<BuildNode>): Compared {
    const parents = onBoth((side) => this.parentsOf(nodes[side], side));
    const sameParents = SIDES.every(
      (side) => parents[side].length === unique([...parents.before, ...parents.after]).length,
    );
    const hasCode = SIDES.every((side) => /^(model|snapshot)$/.test(nodes[side].resource_type));
    const code = hasCode ? codeOf(nodes, this.builds, sameParents) : undefined;
    const { sql } = code ?? {};
    const { before, after } = onBoth(
      (side) => sql && readOutline(sql[side], this.dialect, (path) => this.#table(path, pair, side)),
    );
    const outlines = before && after && onBoth((side) => withOwnColumns({ before, after }[side], nodes[side]));
    const words = sql && !outlines ? onBoth((side) => this.#words(sql[side], nodes[side], side)) : undefined;
    const isSame = words ? words.before === words.after : (code?.isUntouched ?? true);
    // A build that left a table out says nothing of its columns.
    const listed = onBoth((side) => nodes[side].built ?? nodes.before.built ?? nodes.after.built);
    const shapes =
      outlines ??
      onBoth((side) => {
        const columns = (listed[side] ?? []).map(({ name }) => ({ name, key: name.toLowerCase() }));
        return tableOutline({ id: "", label: "", open: !listed[side] }, columns);
      });
    const isRenamed = ({ before: old, after: now }: Sides<Field>): boolean => {
      if (outlines) return false;
      const isLike = (both: Sides<Field>): boolean =>
        sameName(both.before.name, old.name) && sameName(both.after.name, now.name);
      if (code) return parents.after.some((parent) => this.compared(parent)?.kept.some(isLike));
      const at = listed.before?.findIndex(({ name }) => name === old.name) ?? -1;
      const isInPlace = listed.after?.[at]?.name === now.name && listed.after[at]?.type === listed.before?.[at]?.type;
      return isInPlace && listed.before?.length === listed.after?.length;
    };
    const missing = (after?.lost ?? []).flatMap((mark) => {
      const [id = "", column = ""] = mark.split("\0");
      const parent = this.pairOf(id, "before");
      return parent ? { pair: parent, column } : [];
    });
    return { pair, nodes, code, outlines, shapes, isSame, missing, ...compareColumns(shapes, isRenamed) };
  }

  /** With --defer, a build's SQL names some tables where the other build has them. */
  #table(path: readonly string[], reader: Pair, side: Side): Outline {
    const [name = "", schema = ""] = path.toReversed();
    const isAt = (node: BuildNode | undefined, inSchema: boolean): boolean =>
      !!node && sameName(aliasOf(node), name) && (!inSchema || sameName(node.schema, schema));
    const near = [...this.parentsOf(reader[side], side), reader];
    const pair =
      near.find((one) => isAt(one[side], true)) ??
      near.find((one) => SIDES.some((other) => isAt(one[other], true))) ??
      this.pairs.find((one) => isAt(one[side], true)) ??
      near.find((one) => SIDES.some((other) => isAt(one[other], false)));
    if (!pair) {
      const own = [reader[side]?.database, reader[side]?.schema];
      const id = path.filter((part, i) => i === path.length - 1 || !own.includes(part)).join(".");
      return tableOutline({ id: id.toLowerCase(), label: name, open: true }, []);
    }
    return this.outlineOf(pair, side);
  }

  /** SQL that cannot be parsed can still be seen to be the same. */
  #words(sql: string, node: BuildNode, side: Side): string {
    const near = [...this.parentsOf(node, side), this.pairOf(node.id, side)];
    const named = near.flatMap((pair) => SIDES.map((one) => [pair?.[one]?.relation ?? "", pair?.either.id ?? ""]));
    const plain = named.reduce(
      (text, [relation, id]) => (relation ? text.replaceAll(relation, () => `"${id}"`) : text),
      sql,
    );
    return JSON.stringify(tokenize(plain, this.dialect).map(({ kind, value }) => [kind, value]));
  }
}

/** dbt adds these to each snapshot. */
function withOwnColumns(outline: Outline, { resource_type, settings }: BuildNode): Outline {
  if (resource_type !== "snapshot") return outline;
  const names = isRecord(settings.snapshot_meta_column_names) ? settings.snapshot_meta_column_names : {};
  const added = SNAPSHOT_COLUMNS.map((key) => ({ name: String(names[key] ?? key), key, placed: key, text: key }));
  return { ...outline, fields: [...outline.fields, ...added.filter(({ name }) => !findNamed(outline.fields, name))] };
}
