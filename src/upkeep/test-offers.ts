import { type Catalog, findTarget } from "../catalog/catalog.js";
import type { TestOffer, TestSlot } from "../catalog/dbt/export/data-tests.js";
import { approvedEdits, type TextChange } from "../catalog/sources/approved-text.js";
import { type Claim, kindOf } from "../claims/claim.js";
import { listedValues, withoutWarnings } from "../claims/listed-values.js";
import { has, hasName, hasValue } from "../claims/text.js";
import { unique } from "../core/collections.js";
import { type Target, targetName } from "../core/names.js";
import { count } from "../core/prose.js";
import { typeFamily } from "../core/schema.js";
import { type Literal, showLiteral } from "../sql/quoting.js";
import { listsOf } from "./check/value-lists.js";
import type { Survey } from "./survey.js";

/** One description's approved changes, oldest first, each with the claims of its proposal. */
export interface ApprovedText extends Target {
  readonly applied: readonly (TextChange & { readonly claims: readonly Claim[] })[];
}

export type Offer = TestSlot & TestOffer & { readonly values?: readonly Literal[] };

/** The dbt tests that would keep approved words true, for as long as those stand in the catalog. */
export function testOffers(texts: readonly ApprovedText[], catalog: Catalog): Offer[] {
  const all = texts.flatMap((own) => {
    const words = { table: own.table, column: own.column };
    const found = findTarget(catalog, words);
    const text = found?.description ?? "";
    const claimed = own.applied.flatMap(({ proposal, claims }) =>
      claims
        .filter((claim) => findTarget(catalog, claim) === found && kindOf(claim).isStated(claim, text))
        .flatMap((claim) => keyTests(claim, words, text, catalog))
        .map((test) => ({ ...test, proposal, words })),
    );
    return [...claimed, ...(found && "type" in found ? valuesTest(own, text, found.type) : [])];
  });
  return unique(all.toReversed(), (offer) => `${targetName(offer)} ${offer.kind}`).toReversed();
}

function keyTests(claim: Claim, words: Target, text: string, catalog: Catalog): (TestSlot & Pick<TestOffer, "args">)[] {
  if (claim.kind === "grain") {
    const key = [...claim.key, ...claim.apartBy];
    // dbt's own test takes one expression.
    const args = { column_name: `concat(${key.join(", '|', ")})` };
    const stands = claim.apartBy.length > 0 && key.every((column) => hasName(text, column));
    return stands ? [{ table: words.table, column: null, kind: "unique", args }] : [];
  }
  if (claim.kind !== "join" || !claim.isUnique || !/^[^\s(]+ = [^\s(]+$/.test(claim.condition)) return [];
  const [parent, field] = [{ ...claim.to, column: null }, claim.to].map((to) => findTarget(catalog, to)?.name);
  if (!parent || !field) return [];
  return [
    { ...words, kind: "relationships", args: { to: parent, field } },
    { table: parent, column: field, kind: "unique", args: {} },
  ];
}

/** The list is read from the text, since a correction changes that and no claim. */
function valuesTest({ table, column, applied }: ApprovedText, text: string, type: string): Offer[] {
  const claims = applied.flatMap((change) => change.claims.filter((claim) => claim.kind === "values"));
  const whole = claims.findLast((claim) => claim.column === column && claim.stored.length === claim.distinct);
  const listedIn = (words: string): readonly Literal[] => {
    const [closed, another] = listsOf(words).filter(({ isClosed }) => isClosed);
    if (closed || !whole?.stored.every((value) => hasValue(words, value))) return another ? [] : (closed?.items ?? []);
    const more = listedValues(withoutWarnings(words)).filter(({ meaning }) => meaning !== "");
    return [...whole.stored, ...more.filter((value) => !has(whole.stored, value))];
  };
  const spelt = (words: string): string => listedIn(words).map(showLiteral).sort().join();
  const last = approvedEdits(applied).findLast(({ before, after }) => spelt(before) !== spelt(after));
  const family = typeFamily(type);
  if (!last || spelt(text) === "" || (family !== "text" && family !== "number")) return [];
  const values = unique(listedIn(text), ({ value }) => value)
    .map(({ value }): Literal => ({ type: family, value }))
    .sort((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
  const args =
    family === "number"
      ? { values: values.map(({ value }) => Number(value)), quote: false }
      : { values: values.map(({ value }) => value) };
  return [{ table, column, kind: "accepted_values", args, values, proposal: last.proposal, words: { table, column } }];
}

/** Runs the test on all of today's rows, with names as bare as dbt leaves them. Undefined if it passes. */
export async function whyNotPassing(offer: Offer, survey: Survey): Promise<string | undefined> {
  const { table, column, kind, args, values = [] } = offer;
  const names = [column ?? [], args.field ?? [], String(args.column_name ?? "").split(/, '\|', |^concat\(|\)$/)].flat();
  if (names.some((name) => !/^([\p{L}_][\p{L}\p{N}_]*)?$/u.test(String(name))))
    return "A column's name would need quotes.";
  if (kind === "accepted_values" && survey.privacy.withholds(table, column ?? ""))
    return "Its values are personal or withheld.";
  // dbt renders each value as Jinja, and puts it between quotes as it is.
  const isUnsafe = ({ type, value }: Literal): boolean =>
    type === "number"
      ? !Number.isFinite(Number(value)) || Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER
      : /['\\\n]|\{[{%#]|^\s*(env_var|ref|var|source|doc)\s*\(/.test(value);
  if (values.some(isUnsafe)) return "One of its values cannot be written in dbt's test.";

  const from = survey.quote.table(table);
  const own = `(SELECT ${args.column_name ?? column} AS v FROM ${from}) t`;
  const sql = {
    accepted_values: () =>
      `SELECT COUNT(*) FROM ${own} WHERE v NOT IN (${values.map((value) => survey.quote.literal(value)).join(", ")})`,
    relationships: () =>
      `SELECT COUNT(t.v) FROM ${own} LEFT JOIN (SELECT ${args.field} AS v FROM ${survey.quote.table(args.to ?? "")}) p ON t.v = p.v WHERE p.v IS NULL`,
    unique: () => `SELECT SUM(n) FROM (SELECT COUNT(v) AS n FROM ${own} GROUP BY v HAVING COUNT(v) > 1) g`,
  }[kind]();
  const counted = await survey.counts(sql);
  if ("problem" in counted) return `It could not be tried. ${counted.problem}`;
  const [failing = 0] = counted;
  return failing > 0 ? `It would fail on ${count(failing, "row")} today.` : undefined;
}
