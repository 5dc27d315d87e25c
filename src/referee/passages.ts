import { type Catalog, findTarget, type Table, type Term } from "../catalog/catalog.js";
import { isPlaceholder } from "../catalog/placeholder.js";
import { type Target, tablePath } from "../core/names.js";
import { contentStems, mentions, stems } from "../core/words.js";

/** All that the catalog says about a table or column: its own description, and any other text that names it. */
export function passagesAbout(catalog: Catalog, target: Target): string[] {
  const own = findTarget(catalog, target);
  const table = findTarget(catalog, { table: target.table, column: null });
  const name = target.column ?? tablePath(target.table).at(-1) ?? "";
  const others = [
    ...(target.column === null ? [] : [table?.description ?? ""]),
    ...catalog.terms.map(({ definition }) => definition),
    ...catalog.documents.map(({ text }) => text),
  ];
  const linked = catalog.terms.filter((term) => own?.terms.includes(term.name)).map(({ definition }) => definition);
  const description = isUndescribed(catalog, target) ? "" : (own?.description ?? "");
  return [description, ...linked, ...others.filter((text) => mentions(text, name))].filter(Boolean);
}

/** Empty, a placeholder, or the name over again. */
export function isUndescribed(catalog: Catalog, target: Target): boolean {
  const text = findTarget(catalog, target)?.description.trim() ?? "";
  const name = [...stems(target.table), ...stems(target.column ?? ""), ...stems("table column field value data")];
  return isPlaceholder(text) || contentStems(text).every((word) => name.includes(word));
}

/** The tag or text by which the catalog warns people off a table or column. */
export function warningOn(catalog: Catalog, target: Target): string | undefined {
  const { tags = [], description = "" } = findTarget(catalog, target) ?? {};
  return [...tags, description].find((text) =>
    /deprecat|do not use|obsolete|no longer|replaced by|use \S+ instead/i.test(text),
  );
}

/** Whether a term can be acted on: its definition names a column or a number, or it is linked to a column. */
export function isGrounded({ name, definition }: Term, tables: readonly Table[]): boolean {
  const columns = tables.flatMap((table) => table.columns);
  return (
    /[`\d]/.test(definition) ||
    columns.some((column) => column.terms.includes(name) || mentions(definition, column.name))
  );
}
