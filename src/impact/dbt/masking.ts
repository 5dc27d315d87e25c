import { hasName } from "../../claims/text.js";
import { findNamed } from "../../core/names.js";
import { MASK } from "../../privacy/contents.js";
import type { Privacy } from "../../privacy/privacy.js";
import { splice } from "../../sql/syntax/tree.js";
import { tokenize } from "../../sql/tokens.js";
import { type Pair, SIDES } from "./compare/pairs.js";
import type { Tables } from "./compare/tables.js";
import type { Places } from "./places.js";
import type { Lineages } from "./spread.js";

const JINJA = /\{\{.*?\}\}/gs;

/**
 * Hides the constants in a text that names a personal column of these tables, or is for one. A column is personal
 * under any name that a model gives it.
 */
export function masking(tables: Tables, lineages: Lineages, places: Places, privacy: Privacy) {
  const known = new Map<string, boolean>();
  const isPersonal = (pair: Pair, column: string): boolean => {
    const key = `${pair.either.id}\0${column}`;
    if (known.has(key)) return known.get(key) === true;
    known.set(key, false);
    const isInherited = SIDES.some((side) =>
      findNamed(lineages[side].get(pair[side]?.id ?? "")?.columns ?? [], column)?.from.some((read) => {
        const parent = tables.pairOf(read.table, side);
        return parent && isPersonal(parent, read.column);
      }),
    );
    known.set(key, isInherited || privacy.withholds(places.nameOf(pair), column));
    return known.get(key) === true;
  };
  return (text: string, near: readonly Pair[], about = ""): string => {
    const isNear = (pair: Pair): boolean => {
      const columns = SIDES.flatMap((side) => tables.columnsOf(pair, side));
      // A table's columns may not be known, and then any word may be one.
      const words = tables.outlineOf(pair, "after").rest.length > 0 ? (text.match(/(?<=\.|__)\w+/g) ?? []) : [];
      const said = `${about} ${text.replaceAll("__", " ")}`;
      return [...columns, ...words].some((column) => hasName(said, column) && isPersonal(pair, column));
    };
    if (!near.some(isNear)) return privacy.maskText(text);
    const sql = text.replace(JINJA, (call) => " ".repeat(call.length));
    const values = tokenize(sql, tables.dialect).filter(({ kind, value }) =>
      kind === "number" ? value.length > 2 : kind === "string" && /[\p{L}\p{N}]/u.test(value),
    );
    return privacy.maskText(
      splice(
        text,
        values.map(({ start, end }) => ({ start, end, text: MASK })),
      ),
    );
  };
}
