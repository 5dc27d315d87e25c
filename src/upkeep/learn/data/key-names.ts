import { isKey, type TableSchema } from "../../../core/schema.js";
import { stem, words } from "../../../core/words.js";
import { abbreviates } from "../../../referee/language/names.js";
import { bareName } from "../../../sql/atoms/term.js";

const KEY_WORD = /^(id|key|sk|fk|pk|no|nr|nbr|num|number|code|cd|ref|uid|uuid|guid)$/;
/** What a table's name may have around the thing that it lists. */
const TRIMMING = /^(dim|fct|fact|stg|tbl|ref|lkp|lookup|mst|mstr|master|hdr|header)$/;

/** The words before the one that makes it a key: ship and order for `ship_order_id`. Undefined if it names no key. */
export function keyWords(column: string): string[] | undefined {
  const parts = words(column);
  const last = parts.at(-1) ?? "";
  if (KEY_WORD.test(last)) return parts.slice(0, -1);
  return /^.{4,}id$/.test(last) && !/(pa|val|vo|qu|flu|br|sol|ac|rap)id$/.test(last)
    ? [...parts.slice(0, -1), last.slice(0, -2)]
    : undefined;
}

export function isIdentifier(table: TableSchema, column: string): boolean {
  return isKey(table, column) || keyWords(column) !== undefined;
}

/** The words for what a table lists: product and category for `dim_product_categories`. */
export function thingOf(table: string): string[] {
  const all = words(bareName(table));
  const own = all.filter((word) => !TRIMMING.test(word));
  return own.length > 0 ? own : all;
}

/** Whether the last of a key's words is the table's thing, or short for it, as in `cust_no` or `cus_no` and `cusmst`. */
export function namesTable(key: readonly string[], table: string): boolean {
  const [word = "", thing = ""] = [key.at(-1), thingOf(table).at(-1)];
  return stem(word) === stem(thing) || (word.length <= 4 && abbreviates(word, thing));
}
