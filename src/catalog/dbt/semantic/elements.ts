import { asOperand } from "../../../sql/expression.js";
import type { Told } from "../../import/entry.js";
import type { Wording } from "../../import/wording.js";
import { joinsInTime } from "./filters.js";
import { aggregateSql } from "./formula.js";
import type { Layer, Piece } from "./layer.js";
import type { DbtMetric } from "./metrics.js";
import type { SemanticModel } from "./shapes.js";

/** A model's entities, as keys. A join that no key can stand for is said in words. */
export function entityEntries(model: SemanticModel, layer: Layer, wording: Wording): Told[] {
  const table = layer.tableOf(model);
  if (!table) return [];
  return model.entities.flatMap((entity): Told[] => {
    const own = layer.piece(model, entity);
    const column = layer.columnOf(model, own);
    const holders = layer.holders(entity.name, model).filter((other) => layer.tableOf(other.model) !== table);
    // Where several models have one row for an entity, any of them may lack some, so none is a key's parent.
    const primary = holders.filter((other) => other.entity.type === "primary");
    const [parent, another] = primary.length > 0 ? primary : holders;
    const joins = holders.flatMap((holder): Told[] => {
      const [theirs, other] = [layer.piece(holder.model, holder.entity), layer.tableOf(holder.model)];
      const [from, to] = [own.reads[0]?.column, theirs.reads[0]?.column];
      // Two models that both hold an entity need only one sentence between them.
      const isSaidThere = entity.type !== "foreign" && layer.models.indexOf(holder.model) > layer.models.indexOf(model);
      if (!own.sql || !theirs.sql || !other || !from || !to || isSaidThere) return [];
      const isUnique = holder.entity.type !== "natural" && !joinsInTime(model, holder.model);
      if (
        entity.type === "foreign" &&
        holder === parent &&
        !another &&
        isUnique &&
        column &&
        layer.columnOf(holder.model, theirs)
      )
        return [
          { about: "asset", table, column: null, foreignKeys: [{ columns: [column], table: other, references: [to] }] },
        ];
      const condition = [own.sql, theirs.sql].map((sql) => asOperand(sql, layer.dialect)).join(" = ");
      const text = wording.join({ table, column: from }, { table: other, column: to }, condition, isUnique);
      return [{ about: "asset", table, column: from, declared: [{ about: `join to ${other}`, text }] }];
    });
    const isKey = entity.type === "primary" && column && !joinsInTime(model, model);
    return isKey ? [{ about: "asset", table, column: null, primaryKey: [column] }, ...joins] : joins;
  });
}

/** What people wrote of a model and its parts, and the dimensions that are worked out. Each stands at its column. */
export function elementEntries(
  model: SemanticModel,
  layer: Layer,
  wording: Wording,
  metrics: readonly DbtMetric[],
): Told[] {
  const table = layer.tableOf(model);
  const said = (about: string, { sql, reads: [read, another] }: Piece, text: string): Told[] =>
    table && text
      ? [{ about: "asset", table, column: sql && read && !another ? read.column : null, declared: [{ about, text }] }]
      : [];
  const plain = [
    ...model.entities.map((element) => ({ ...element, kind: "entity" })),
    ...model.dimensions.map((element) => ({ ...element, kind: "dimension" })),
  ].flatMap(({ kind, name, expr, description }) => {
    const piece = layer.piece(model, { name, expr });
    const words = description.trim();
    const isWorthSaying = words !== "" || (kind === "dimension" && piece.sql !== undefined && piece.reads.length > 0);
    const text = layer.columnOf(model, piece) || !isWorthSaying ? words : wording.element(kind, name, piece.sql, words);
    return said(`${kind} ${name}`, piece, text);
  });
  const measures = model.measures.flatMap((measure) => {
    const [value, words] = [layer.piece(model, measure), measure.description.trim()];
    if (words === "" || metrics.some(({ description }) => description === words)) return [];
    const sql = aggregateSql({ measure, value }, "", layer);
    return said(`measure ${measure.name}`, value, wording.element("measure", measure.name, sql, words));
  });
  return [
    ...said(`semantic model ${model.name}`, { sql: undefined, reads: [] }, model.description.trim()),
    ...plain,
    ...measures,
  ];
}
