import { has, hasName } from "../../../claims/text.js";
import { findNamed } from "../../../core/names.js";
import { type ColumnSchema, type TableSchema, typeFamily } from "../../../core/schema.js";
import { type Literal, quoteText, showLiteral } from "../../../sql/quoting.js";
import type { Span } from "../sentences.js";
import type { Passage, Statement, StatementKind } from "../statement.js";
import { renaming } from "./listed.js";

const VALUE = /(?<![\p{L}\p{N}_.])(?:'((?:[^'\n]|'')+)'|(-?\d+))(?![\p{L}\p{N}_]|\.\d)/gu;
const ONE = String.raw`(?:'(?:[^']|'')*'|-?\d+)`;
const COMPARED = new RegExp(
  String.raw`(?:(\w+)\.)?(\w+)[\x60"]?\s*(=|<>|!=|\b(?:not )?in \(|\bis(?: not)?\b)\s*(?:${ONE}(?:,| or| and)\s*)*$`,
  "i",
);
const EXPLAINED = new RegExp(String.raw`^(?:(?:,| and| or) ${ONE})*\s(?:(?:both |all )?means?|stands? for|=)\s`);
const WARNED = /\b(?:not|never|than|instead of|no row has|formerly|previously|was|were|used to be) $/i;
const RETIRED = /\b(no longer|no row|formerly|previously|used to|until|legacy|retired|old|renamed)\b/i;

/** A value that a sentence gives in passing, or compares a column with, is still spelt so. */
export const mentioned: StatementKind = (sentence, passage) =>
  [...(RETIRED.test(sentence.plain) ? [] : sentence.text.matchAll(VALUE))].flatMap(
    ({ index, 0: written, 1: text, 2: number }) => {
      const [before, after] = [
        sentence.text.slice(Math.max(0, index - 400), index),
        sentence.text.slice(index + written.length),
      ];
      const [, of, name = "", operator = ""] = COMPARED.exec(before) ?? [];
      const table = of ? passage.survey.table(of) : passage.table;
      const compared = findNamed(table?.columns ?? [], name);
      const isExplained = EXPLAINED.test(after);
      const isInSql = sentence.plain[index] !== written[0];
      const column =
        compared ?? (isInSql || WARNED.test(before) || (number && !isExplained) ? undefined : passage.column);
      if (!column || typeFamily(column.type) !== (number ? "number" : "text")) return [];
      const value: Literal = number
        ? { type: "number", value: number }
        : { type: "text", value: text?.replaceAll("''", "'") ?? "" };
      const at = { start: sentence.start + index, end: sentence.start + index + written.length };
      const needs =
        compared && passage.term && /^(=|in \()$/i.test(operator) && (of || isUnmistakable(name, passage))
          ? "picks"
          : isExplained
            ? "explains"
            : undefined;
      return stillStored({ at, value, needs, column, table: (compared && table) || passage.table }, passage);
    },
  );

/** A term may be linked to one table, and test a column of the same name in another. */
function isUnmistakable(column: string, { approved, text, table, survey }: Passage): boolean {
  const others = survey.schema.tables.filter((other) => other !== table && findNamed(other.columns, column));
  return (
    approved.length > 0 ||
    others.length === 0 ||
    (hasName(text, table.name) && !others.some(({ name }) => hasName(text, name)))
  );
}

interface Mention {
  readonly at: Span;
  readonly value: Literal;
  readonly table: TableSchema;
  readonly column: ColumnSchema;
  /** What the sentence does with it, where it is pointless without such rows. */
  readonly needs: "picks" | "explains" | undefined;
}

function stillStored({ at, value, table, column, needs }: Mention, { values }: Passage): Statement {
  const ref = { table: table.name, column: column.name };
  return {
    at,
    table: table.name,
    async hold({ from, isSample }) {
      const stored = await values.of(table, column.name, from);
      if (!Array.isArray(stored)) return undefined;
      if (has(stored, value)) return "true";
      if (isSample) return { problem: "The sample lacks the value, and the whole table could not be read." };
      const next = values.successor(ref, value, stored);
      if (next) {
        const text = next.value.type === "text" ? quoteText(next.value.value) : next.value.value;
        const evidence = [renaming(column.name, value, next.value)];
        return { evidence, found: showLiteral(next.value), edits: [{ ...at, text }], inDoubt: !next.isSure };
      }
      const wasStored = values.wasStored(ref, value);
      if (!(needs === "picks" && value.type === "text") && !(needs && wasStored)) return undefined;
      const evidence = [`No row has ${showLiteral(value)} in ${column.name}${wasStored ? " any more" : ""}.`];
      return { evidence, found: `no ${showLiteral(value)}`, edits: [], inDoubt: true };
    },
  };
}
