import { listedValues } from "../catalog/listed-values.js";
import { groupBy, unique } from "../core/collections.js";
import { capitalise, list } from "../core/prose.js";
import { SMALLER_UNITS } from "../core/units.js";
import type { Finding, ValuesFinding } from "../referee/diagnosis.js";
import { showLiteral } from "../sql/quote.js";

/** A longer list of values makes a description unreadable, so it gives their form and some examples instead. */
const MAX_LIST_LENGTH = 900;
const EXAMPLES = 5;

export type TextFinding = Exclude<Finding, { kind: "drift" | "owner" | "term-link" | "contradiction" }>;

export interface Wording {
  /** What is added to the description or definition. */
  readonly text: string;
  readonly reasoning: string;
  readonly confidence: number;
}

/** Words a finding with no model. Undefined where the evidence does not say what something means. */
export function wordFinding(finding: TextFinding, isColumn: boolean, current: string): Wording | undefined {
  switch (finding.kind) {
    case "values":
      return wordValues(finding, current);
    case "unit":
      return wordUnit(finding.divisor, finding.askedIn);
    case "default-filter":
      return {
        text: `By default, count only rows where \`${finding.condition}\`.`,
        reasoning:
          "The expected answer leaves the other rows out without being asked, so it is taken for a standing rule.",
        confidence: 0.8,
      };
    case "format":
      return {
        text: `Stored as ${finding.format}, such as ${list(finding.examples.map(showLiteral), "or")}.`,
        reasoning:
          "The values that were read from the warehouse all have this form, and the column's type does not show it.",
        confidence: 0.9,
      };
    case "holds":
      return {
        text: `Holds values such as ${list(finding.examples.map(showLiteral))}. Look for such values here, not in ${finding.notIn}.`,
        reasoning: "The examples come from the warehouse. The names of the two columns do not say which holds what.",
        confidence: 0.85,
      };
    case "null-marker":
      return {
        text: `${showLiteral(finding.marker)} stands for a missing value: treat it like NULL.`,
        reasoning:
          "The expected answer treats this value as missing without being asked. Check that it is never a real one.",
        confidence: 0.8,
      };
    case "join":
      return {
        text: `Refers to ${finding.to}: join on \`${finding.condition}\`.`,
        reasoning: "No key declares this join, and the values of the two columns match.",
        confidence: 0.9,
      };
    case "grain":
      return {
        text: `Can have several rows per ${finding.key}: take each ${finding.key} once before counting or joining.`,
        reasoning: `${finding.key} looks like the table's key, and it repeats in the warehouse.`,
        confidence: 0.9,
      };
    case "purpose": {
      if (finding.phrase === null) return undefined;
      const other = finding.insteadOf === null ? "" : `, not ${finding.insteadOf},`;
      const grain = !isColumn && finding.observed && current === "" ? `${finding.observed} ` : "";
      return {
        text: `${grain}Use this ${isColumn ? "column" : "table"}${other} for "${finding.phrase}".`,
        reasoning: `The expected answer reads it where the question says "${finding.phrase}". Check that this always holds.`,
        confidence: 0.7,
      };
    }
    case "term": {
      const { formula, condition } = finding;
      const parts = [formula && `calculated as \`${formula}\``, condition && `only rows where \`${condition}\` count`];
      if (!formula && !condition) return undefined;
      return {
        text: `${parts.flatMap((part) => (part ? capitalise(part) : [])).join(". ")}.`,
        reasoning: "The definition is the part of the expected query that the question does not spell out.",
        confidence: 0.7,
      };
    }
  }
}

function wordValues({ values, distinct, needed }: ValuesFinding, current: string): Wording | undefined {
  const listed = listedValues(current);
  const isListed = (value: string): boolean => listed.some((item) => item.value === value);
  const explained = (value: string): boolean => listed.some((item) => item.value === value && item.meaning !== "");
  const coded = needed.filter(({ value, meaning }) => meaning !== null && !explained(value));
  const meanings = [...groupBy(coded, ({ meaning }) => meaning)].flatMap(([meaning, codes]) =>
    codes.map((code) => `${showLiteral(code)} means ${meaning}`),
  );
  const sentences: string[] = [];
  if (values.length === distinct && values.map(showLiteral).join(", ").length <= MAX_LIST_LENGTH) {
    const sorted = values.toSorted((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
    const exactly = values.some(({ type }) => type === "text") ? ", exactly as stored" : "";
    if (!values.every(({ value }) => isListed(value)))
      sentences.push(`Possible values${exactly}: ${sorted.map(showLiteral).join(", ")}.`);
  } else if (needed.some(({ value }) => !isListed(value))) {
    const examples = unique([...needed, ...values.filter(({ value }) => /\p{L}/u.test(value))], ({ value }) => value);
    const shown = examples.slice(0, Math.max(EXAMPLES, needed.length)).map(showLiteral);
    sentences.push(`Values ${letterCase(values)}must be matched exactly, such as ${list(shown)}.`);
  }
  if (meanings.length > 0) sentences.push(`${meanings.join("; ")}.`);
  if (sentences.length === 0) return undefined;
  const inferred =
    meanings.length > 0 ? " What a code means is inferred from the question and its expected answer, so check it." : "";
  return {
    text: sentences.join(" "),
    reasoning: `The values come from the warehouse. An agent sees only the catalog, so it has to guess them.${inferred}`,
    confidence: meanings.length > 0 ? 0.8 : 0.95,
  };
}

function letterCase(values: ValuesFinding["values"]): string {
  const words = values.map(({ value }) => value).filter((value) => /\p{L}/u.test(value));
  const nearlyAll = (pattern: RegExp): boolean =>
    words.length > 0 && words.filter((value) => pattern.test(value)).length >= words.length * 0.9;
  if (nearlyAll(/^\P{Ll}*$/u)) return "are in upper case and ";
  if (nearlyAll(/^\P{Lu}*$/u)) return "are in lower case and ";
  return nearlyAll(/^\p{Lu}/u) ? "are capitalised and " : "";
}

function wordUnit(divisor: number, askedIn: string | null): Wording {
  const stored = askedIn === null ? undefined : SMALLER_UNITS.get(askedIn)?.[divisor];
  const action = divisor > 1 ? `divide by ${divisor}` : `multiply by ${Math.round(1 / divisor)}`;
  return {
    text: stored
      ? `Stored in ${stored}: ${action} for ${askedIn}.`
      : `Stored on another scale than it is reported in: ${action}${askedIn ? ` for ${askedIn}` : ""}.`,
    reasoning: "The agent's query is right once the column is scaled, so the unit is the only fact that it lacked.",
    confidence: stored ? 0.9 : 0.8,
  };
}
