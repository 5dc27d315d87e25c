import type { Claim } from "../../claims/claim.js";
import { stems } from "../../core/words.js";
import { type ColumnRef, sameColumn } from "../../sql/atoms/term.js";
import type { Desk } from "./desk.js";
import { type Refusal, UNWORDED, type Wording } from "./lead.js";
import { eventOf, isPlural, plural, spelt } from "./naming.js";

// The forms of question that several kinds of claim share.

const ADDS_UP = /\b(?:amount|cost|revenue|sales|value|quantity|charge|fee|spend|points|payout|paid)\b/i;

/** A total or an average of one column, against the same without the claim. */
export function askFigure(desk: Desk, claim: Claim, column: ColumnRef, how?: "SUM" | "AVG"): Wording | Refusal {
  const [things, label] = [desk.things(column.table), desk.label(column)];
  if (!things || !label) return UNWORDED;
  const aggregate = how ?? (ADDS_UP.test(label) ? "SUM" : "AVG");
  const sql = (own: Desk): string => own.select(`${aggregate}(${own.value(column)})`, column.table);
  const figure = `${aggregate === "SUM" ? "total" : "average"} ${isPlural(label) ? "number of " : ""}${label}`;
  const over = things.endsWith(label.replace(/^number of /, "")) ? "" : ` across all ${things}`;
  return {
    question: `What is the ${figure.replace(/^(\w+) \1\b/, "$1")}${over}${inUnit(desk, column)}?`,
    sql: sql(desk),
    guesses: [sql(desk.without(claim))],
  };
}

export function inUnit(desk: Desk, column: ColumnRef): string {
  const unit = desk.claims("unit").find((claim) => sameColumn(claim, column))?.reportedIn;
  return unit ? `, ${unit.startsWith("the ") ? "on" : "in"} ${unit}` : "";
}

/** The numbers of a table that have a name, with those that add up first. */
export function measuresOf(desk: Desk, table: string): ColumnRef[] {
  const isCoded = (column: ColumnRef): boolean => desk.claims("values").some((own) => sameColumn(own, column));
  const named = desk.columns(table, "number").filter((column) => desk.label(column) && !isCoded(column));
  const rank = (column: ColumnRef): number => Number(!ADDS_UP.test(desk.label(column) ?? ""));
  return named.toSorted((a, b) => rank(a) - rank(b));
}

/** The table's one date, by which "in May" has one reading. */
export function onlyDateOf(desk: Desk, table: string): ColumnRef | undefined {
  const all = (desk.survey.table(table)?.columns ?? []).filter(
    ({ name }) => desk.family({ table, column: name }) === "time" && !name.startsWith("_"),
  );
  return all.length === 1 ? desk.columns(table, "time").find(({ column }) => column === all[0]?.name) : undefined;
}

/** "How many orders were placed in May 2025?" */
export function countedIn(desk: Desk, column: ColumnRef, when: string): string | undefined {
  const [things, label] = [desk.things(column.table), desk.label(column)];
  const isOnly = sameColumn(onlyDateOf(desk, column.table), column);
  const event = eventOf(column.column) ?? (isOnly ? "were there" : label && `have their ${label}`);
  return things && event ? `How many ${things} ${event} ${when}?` : undefined;
}

/** "How many orders are recorded as cancelled?" */
export function countedAs(desk: Desk, column: ColumnRef, meaning: string, how?: "unlabelled"): string | undefined {
  const things = desk.things(column.table);
  const label = [desk.label(column), spelt(column.column)].find((own) => own && !own.includes(" "));
  const isOfThings = (text: string): boolean => stems(text).every((word) => stems(things ?? "").includes(word));
  if (!things || isOfThings(meaning) || meaning === label) return undefined;
  if (/\b(?:is|are|was|were|has|have)\b/.test(meaning)) return `How many ${things} are there where ${meaning}?`;
  const isState = /^\p{Ll}+(?:ed|en|ing)\b|^(?:won|lost|paid|sold|held|still|not|in|on|out|open|active)\b/u.test(
    meaning,
  );
  return label && !how && !isState && !isOfThings(label)
    ? `How many ${things} have the ${label} "${meaning}"?`
    : `How many ${things} are recorded as ${isState ? meaning : `"${meaning}"`}?`;
}

export function worded(question: string | undefined | false, sql: string, ...guesses: string[]): Wording | Refusal {
  return question ? { question, sql, guesses } : UNWORDED;
}

/** For some of a table's rows that have a name: "How many vegan products are there?" */
export function countedNamed(desk: Desk, table: string, name: string): string | undefined {
  const [things, head] = [desk.things(table), stems(name).at(-1) ?? ""];
  if ([...stems(things ?? ""), ...stems(table).slice(-1)].includes(head)) return `How many ${plural(name)} are there?`;
  // "Billable hours" are added up over some rows, and the term does not say from which column.
  if (ADDS_UP.test(name.split(" ").at(-1) ?? "") || /^(?:hour|minute|day|time|rate)$/.test(head)) return undefined;
  return things && `How many ${things} count as "${name}"?`;
}
