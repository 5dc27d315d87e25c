import { type Expr, everyNode, type From, isCall, type Node, type Select } from "../syntax/tree.js";
import { anyOf } from "../words.js";
import { originsOf } from "./expression.js";
import { merge, type Origins } from "./origin.js";
import { Relation } from "./relation.js";
import { rowOf, type Scope, type Source } from "./scope.js";

/** Among the items of a SELECT, these make several rows of one. */
const MULTIPLIES = anyOf(String.raw`unnest unlist generate_(series|subscripts) regexp_(matches|split_to_table)
  string_to_table jsonb?_(each\w*|array_elements\w*|object_keys|path_query|\w+_recordset) (pos)?explode\w* inline`);
/** GROUP BY ALL leaves these out. One that is not known here is taken for a key, which can only add origins. */
export const AGGREGATES = anyOf(String.raw`count(_?if|_star)? sum avg mean min max median mode any_value first last list
  (array|string)_agg arg_?(min|max) (min|max)_by bool_(and|or) (stddev|var|quantile|approx)(_\w+)? variance`);

export function joinedBy({ on, using }: From): Expr[] {
  const names = using.map((name): Expr => ({ kind: "name", path: [name], quoted: false, start: 0, end: 0 }));
  return on ? [on, ...names] : names;
}

/** What decides which rows a SELECT gives. `order` is its ORDER BY and LIMIT, where they pick rows. */
export function rowsOf(select: Select, order: readonly Expr[], result: Relation, scope: Scope): Origins {
  const { from, items, filters, groups, distinct, distinctOn } = select;
  // Engines differ on whether a name in a later clause is a source's column or the result's, so it is both.
  const own = new Relation(result.columns.filter(({ name }) => name !== undefined));
  const late = { ...scope, sources: [...scope.sources, { aliases: [], relation: own }] };
  const keyed = (key: Expr): Origins => {
    if (key.kind === "constant" && key.type === "number")
      return (!result.rest && result.columns[Number(key.value) - 1]?.origins) || result.all;
    if (isAll(key)) return result.all;
    return isCall(key, "rollup", "cube", "sets", "row", "()") ? merge(key.args.map(keyed)) : originsOf(key, late);
  };
  const among = (enters: (node: Node) => boolean): Node[] =>
    items.flatMap(({ expr }) => everyNode(expr, (node) => node.kind !== "subquery" && enters(node)));
  const keys =
    groups === "all"
      ? among((node) => node.kind !== "call" || !(AGGREGATES.test(node.name) || node.name === "columns")).filter(isRead)
      : groups;
  const multiplying = among(() => true).flatMap((node) =>
    node.kind === "call" && MULTIPLIES.test(node.name) ? node : [],
  );
  return merge([
    rowOf(scope.sources).rows,
    ...from.map(({ join }, i) => (join.includes("natural") ? shared(scope.sources, i) : [])),
    ...from.flatMap(joinedBy).map((expr) => originsOf(expr, scope)),
    ...[...filters, ...multiplying].map((expr) => originsOf(expr, late)),
    ...[...keys, ...distinctOn, ...order].map(keyed),
    distinct ? result.all : [],
  ]);
}

/** ORDER BY ALL, which a view's stored definition may spell as `COLUMNS(*)`. */
function isAll(key: Expr): boolean {
  if (key.kind === "name") return !key.quoted && key.path.join().toLowerCase() === "all";
  const [star] = isCall(key, "columns") ? key.args : [];
  return star?.kind === "star" && star.end - star.start === 1;
}

function isRead(node: Node): node is Expr {
  return ["name", "star", "subquery"].includes(node.kind) || isCall(node, "columns", "parameter");
}

/** What a NATURAL JOIN at this place may compare. Brackets are not kept, so each later source may be its right side. */
function shared(sources: readonly Source[], place: number): Origins {
  const [left, right] = [rowOf(sources.slice(0, place)), rowOf(sources.slice(place))];
  const isOpen = ({ rest, columns }: Relation): boolean => Boolean(rest?.length) || columns.some(({ name }) => !name);
  if (isOpen(left) || isOpen(right)) return merge([left.all, right.all]);
  return merge(
    left.columns.flatMap(({ name = "", origins }) => {
      const other = right.named(name);
      return other ? [origins, other] : [];
    }),
  );
}
