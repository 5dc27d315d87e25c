import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isNode, isSeq, type Pair, parseDocument, type Range } from "yaml";
import { fieldKey } from "../io/formats/csv-table.js";
import type { Question } from "./question.js";

/** A person's word on a question that waits for one. Their own words or query leave it waiting. */
export type Amendment = "confirm" | "drop" | { readonly question: string } | { readonly sql: string };

/**
 * A YAML suite's text with one question changed: `old`, which is at this place in its list. No other line changes,
 * unless the question shares its lines with others. Undefined where the field is not written in the question itself.
 */
export function amendSuite(text: string, place: number, old: Question, amendment: Amendment): string | undefined {
  const document = read(text);
  const { contents } = document;
  const items = isMap(contents) ? contents.items.find(named("questions"))?.value : contents;
  const item = isSeq(items) ? items.items[place] : undefined;
  if (!isSeq(items) || !isMap(item)) return undefined;
  let spliced: string;
  if (amendment === "drop") {
    spliced = withoutLines(text, rangeOf(item)[0], rangeOf(item)[1]);
    items.delete(place);
  } else if (amendment === "confirm") {
    const pair = item.items.find(named("unconfirmed"));
    if (!pair) return undefined;
    spliced = withoutLines(text, rangeOf(pair.key)[0], rangeOf(pair.value)[1]);
    item.delete(pair.key);
  } else {
    // A field may go by another name, so it is found by what it holds.
    const [before, value] =
      "sql" in amendment ? [old.sql[0], amendment.sql.trim()] : [old.question, amendment.question.trim()];
    const holds = ({ value }: Pair): boolean => {
      const own = isNode(value) ? [value.toJS(document)].flat()[0] : undefined;
      return typeof own === "string" && own.trim() === before;
    };
    const pair = item.items.find(holds) ?? ("sql" in amendment ? item.items.find(named("sql")) : undefined);
    const [start, end] = rangeOf(pair?.value);
    spliced = `${text.slice(0, start)}${JSON.stringify(value)}${text.slice(text.slice(0, end).trimEnd().length)}`;
    item.set(pair?.key ?? ("sql" in amendment ? "sql" : "question"), document.createNode(value));
  }
  const result = read(spliced);
  const isLast = items.items.length === 0 && !items.flow;
  const isSame = result.errors.length === 0 && (isLast || isDeepStrictEqual(result.toJS(), document.toJS()));
  return isSame ? spliced : document.toString({ lineWidth: 0 });
}

function read(text: string): Document {
  return parseDocument(text, { intAsBigInt: true });
}

function named(name: string): (pair: Pair) => boolean {
  return ({ key }) => fieldKey(String(key)) === name;
}

function rangeOf(node: unknown): Range {
  return (isNode(node) && node.range) || [0, 0, 0];
}

function withoutLines(text: string, start: number, end: number): string {
  const last = text.slice(0, end).trimEnd().length;
  return text.slice(0, text.lastIndexOf("\n", start) + 1) + text.slice(`${text}\n`.indexOf("\n", last) + 1);
}
