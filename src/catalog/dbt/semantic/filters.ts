import { DIALECTS } from "../../../sql/dialects/index.js";
import { asOperand, readExpression } from "../../../sql/expression.js";
import type { Layer, Piece } from "./layer.js";
import type { Dimension, SemanticModel } from "./shapes.js";

/** A piece that may need other tables, each of which has one row at most for a row of the measure's. */
export interface Joined extends Piece {
  readonly joins: readonly { readonly table: string; readonly on: string }[];
}

export interface Filter extends Joined {
  readonly template: string;
}

/** Where a filter is applied. */
export interface Site {
  readonly layer: Layer;
  readonly model: SemanticModel;
  /** The dimension that `metric_time` stands for. */
  readonly time: string;
  /** A metric's value for the rows whose entity has the value of `key`. */
  metricFor(metric: string, entity: string, key: string | undefined): Piece;
}

const GRAINS = "millisecond second minute hour day week month quarter year".split(" ");
const UNKNOWN: Joined = { sql: undefined, reads: [], joins: [] };

/** A filter's template, as a test of real columns. */
export function resolveFilter(template: string, site: Site): Filter {
  const parts = new Map<string, Joined>();
  const marked = template.replace(/\{\{-?(.*?)-?\}\}/gs, (_, call: string) => {
    const mark = `jinja_call_${parts.size}`;
    parts.set(mark, resolveCall(call, site));
    return mark;
  });
  const { names, rewrite } = readExpression(marked, site.layer.dialect);
  const isWhole = !marked.includes("{%") && [...parts.keys()].every((mark) => names.includes(mark));
  return {
    template,
    sql: isWhole ? rewrite((mark) => parts.get(mark)?.sql) : undefined,
    reads: [...parts.values()].flatMap(({ reads }) => reads),
    joins: [...parts.values()].flatMap(({ joins }) => joins),
  };
}

/** Such as `TimeDimension('order__placed_at', 'month')` or `Dimension('customer__tier', entity_path=['order'])`. */
function resolveCall(call: string, site: Site): Joined {
  const [, kind, inside = "", chained = ""] = /^\s*(\w+)\s*\(([^()]*)\)(.*)$/s.exec(call) ?? [];
  const strings = (text = ""): string[] =>
    [...text.matchAll(/['"](\w+)['"]/g)].map(([, word = ""]) => word.toLowerCase());
  const list = strings(/\[.*\]/s.exec(inside)?.[0]);
  const [name = "", given] = strings(inside.replace(/\[.*\]/s, ""));
  if (kind === "Metric") {
    const path = list[0]?.split("__") ?? [];
    const key = list.length === 1 ? follow(path, site, entityIn) : UNKNOWN;
    const value = site.metricFor(name, path.at(-1) ?? "", path.length === 1 ? key.sql : undefined);
    return { ...key, sql: value.sql, reads: [...key.reads, ...value.reads] };
  }
  const path = [...list, ...name.split("__")];
  if (kind === "Entity") return follow(path, site, entityIn);
  if (kind !== "Dimension" && kind !== "TimeDimension") return UNKNOWN;
  const hasSuffix = GRAINS.includes(path.at(-1) ?? "") && (path.length > 2 || path.at(-2) === "metric_time");
  const suffix = hasSuffix ? path.pop() : undefined;
  const grain = given ?? strings(chained)[0] ?? suffix;
  const found = follow(path.join() === "metric_time" ? [site.time] : path, site, (layer, model, last) => {
    const dimension = model.dimensions.find((own) => own.name.toLowerCase() === last.toLowerCase());
    return dimension && atGrain(layer, model, dimension, grain);
  });
  // Engines number the parts of a date in different ways.
  return /date_part/.test(call) ? { ...found, sql: undefined } : found;
}

type Finder = (layer: Layer, model: SemanticModel, name: string) => Piece | undefined;

const entityIn: Finder = (layer, model, name) => {
  const entity = model.entities.find((own) => own.name.toLowerCase() === name);
  return entity && layer.piece(model, entity);
};

/** A time is cut to its grain before it is compared, so `<= '2024-01-31'` takes in all of that day. */
function atGrain(layer: Layer, model: SemanticModel, dimension: Dimension, asked: string | undefined): Piece {
  const piece = layer.piece(model, dimension);
  const grain = asked ?? (dimension.type_params.time_granularity || "day");
  if (dimension.type !== "time" || (grain === "day" && /^date$/i.test(layer.typeOf(model, piece) ?? ""))) return piece;
  const canCut = piece.sql && GRAINS.includes(grain) && DIALECTS[layer.dialect].analyticFunctions;
  return { ...piece, sql: canCut ? `DATE_TRUNC('${grain}', ${piece.sql})` : undefined };
}

/** Each part of the path but its last is an entity, which leads to the model that it identifies. */
function follow(path: readonly string[], { layer, model: start }: Site, find: Finder): Joined {
  const routes = (model: SemanticModel, [link = "", ...rest]: readonly string[]): Joined[] => {
    const here = (name: string): Joined[] =>
      [find(layer, model, name) ?? []].flat().map((own) => ({ ...own, joins: [] }));
    if (rest.length === 0) return here(link);
    const entity = model.entities.find(({ name }) => name.toLowerCase() === link);
    const isOwn = model.primary_entity.toLowerCase() === link || (entity !== undefined && entity.type !== "foreign");
    const local = isOwn && rest.length === 1 ? here(rest[0] ?? "") : [];
    if (local.length > 0 || !entity || rest.length > 2) return local;
    const onward = layer.holders(entity.name, model).flatMap(({ model: next, entity: key }) =>
      routes(next, rest).map((route): Joined => {
        const [from, to, table] = [layer.piece(model, entity), layer.piece(next, key), layer.tableOf(next)];
        const reads = [...from.reads, ...to.reads, ...route.reads];
        if (!from.sql || !to.sql || !table || key.type === "natural" || joinsInTime(model, next))
          return { ...UNKNOWN, reads };
        const on = `${asOperand(from.sql, layer.dialect)} = ${asOperand(to.sql, layer.dialect)}`;
        return { sql: route.sql, reads, joins: [{ table, on }, ...route.joins] };
      }),
    );
    // `order__customer__tier` may start at the order itself.
    return onward.length === 0 && isOwn && rest.length > 1 ? routes(model, rest) : onward;
  };
  const [only, ...others] = routes(start, path);
  return only && others.length === 0
    ? only
    : { ...UNKNOWN, reads: [only ?? UNKNOWN, ...others].flatMap(({ reads }) => reads) };
}

/** MetricFlow also matches a row's time to a span of validity, and to a partition that both models have. */
export function joinsInTime(from: SemanticModel, to: SemanticModel): boolean {
  return to.dimensions.some(
    ({ name, is_partition, type_params }) =>
      type_params.validity_params ||
      (is_partition && from.dimensions.some((own) => own.name === name && own.is_partition)),
  );
}
