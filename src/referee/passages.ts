import { type Catalog, findTarget } from "../catalog/catalog.js";
import { type Target, tablePath } from "../core/names.js";
import { mentions } from "../core/words.js";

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
  return [own?.description ?? "", ...linked, ...others.filter((text) => mentions(text, name))].filter(Boolean);
}

/** Empty, a placeholder, or the name over again. */
export function isUndescribed(catalog: Catalog, target: Target): boolean {
  const text = findTarget(catalog, target)?.description.trim() ?? "";
  return /^(todo|tbd|n\/?a|none|[-.?]*)$/i.test(text) || mentions(target.column ?? target.table, text);
}
