import { type Catalog, findTarget } from "../catalog/catalog.js";
import { isPlaceholder } from "../catalog/placeholder.js";
import { findTable, type Target } from "../core/names.js";
import { contentStems, mentions, stems } from "../core/words.js";
import { bareName } from "../sql/atoms/term.js";
import { showLiteral } from "../sql/quoting.js";
import { type Claim, kindOf, targetOf } from "./claim.js";
import { warnsOff } from "./kinds/superseded.js";
import { isCode } from "./kinds/values.js";
import { hasName } from "./text.js";

/** The passage of the catalog that states a claim. `also`: other places where it could rightly stand. */
export function statementOf(claim: Claim, catalog: Catalog, also: readonly Target[] = []): string | undefined {
  const [kind, target] = [kindOf(claim), targetOf(claim)];
  const passages = target.term
    ? passagesOnTerm(catalog, target.term, claim)
    : [target, ...(kind.alsoAt?.(claim) ?? []), ...also].flatMap((place) => passagesAbout(catalog, place));
  const siblings = claim.kind === "values" ? (findTable(catalog.tables, claim.table)?.columns ?? []) : [];
  // A word in quotes is spelt out for the whole table. A code may be another column's too.
  const words =
    claim.kind === "values" ? claim.needed.flatMap(({ values }) => values).filter((value) => !isCode(value)) : [];
  passages.push(
    ...siblings.flatMap(({ description }) =>
      words.some((value) => description.includes(showLiteral(value))) ? description : [],
    ),
  );
  const table = kind.tableWide && findTable(catalog.tables, claim.table);
  // A table's description that speaks of other columns is about those.
  const wide =
    table && !table.columns.some(({ name }) => hasName(table.description, name) && /_/.test(name))
      ? [table.description]
      : [];
  return [...passages, ...wide].find((passage) => kind.isStated(claim, passage));
}

/** All that the catalog says about a table or column: its own description, and any other text that names it. */
export function passagesAbout(catalog: Catalog, target: Target): string[] {
  const [own, table] = [findTarget(catalog, target), findTable(catalog.tables, target.table)];
  const tableName = bareName(target.table);
  const name = target.column ?? tableName;
  const inTable = [table?.description ?? "", ...(table?.columns ?? []).map(({ description }) => description)];
  const inOthers = catalog.tables
    .flatMap((other) => (other === table ? [] : [other, ...other.columns]))
    .flatMap(({ description }) => (hasName(description, tableName) ? description : []));
  const prose = [...catalog.terms.map(({ definition }) => definition), ...catalog.documents.map(({ text }) => text)];
  const linked = catalog.terms.filter((term) => own?.terms.includes(term.name)).map(({ definition }) => definition);
  const description = isUndescribed(catalog, target) ? "" : (own?.description ?? "");
  const others = [...inTable, ...inOthers, ...prose].filter((text) => text !== own?.description);
  const naming = others.filter((text) => hasName(text, name) || (target.column === null && inTable.includes(text)));
  return [description, ...linked, ...naming].filter(Boolean);
}

function passagesOnTerm(catalog: Catalog, term: string, { table, kind }: Claim): string[] {
  const own = findTable(catalog.tables, table);
  const isCalendar = (text: string): boolean =>
    kind === "calendar" && /\b(fiscal|financial|FY)/i.test(term) && /\b(fiscal|financial|FY)/i.test(text);
  const isAbout = (text: string): boolean => mentions(text, term) || isCalendar(text);
  return [
    ...catalog.terms.flatMap(({ name, definition }) =>
      mentions(term, name) || isAbout(name) || isAbout(definition) ? definition : [],
    ),
    ...catalog.documents.flatMap(({ title, text }) => (isAbout(`${title} ${text}`) ? text : [])),
    ...[own, ...(own?.columns ?? [])].flatMap((item) => (item && isAbout(item.description) ? item.description : [])),
  ];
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
  return [...tags, description].find(warnsOff);
}
