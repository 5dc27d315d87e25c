import { type Change, describeFact } from "../../catalog/facts.js";
import { capitalise, list } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import type { JsonValue } from "../../core/values.js";
import type { Proposal } from "../../proposals/proposal.js";
import { RESERVED } from "../../sql/quoting.js";
import { is, tokenize } from "../../sql/tokens.js";
import type { Piece } from "../word-diff.js";

// Text in pieces, each with a mark. Nothing here makes HTML: the templates escape every piece.

export function sqlPieces(sql: string, dialect: Dialect): Piece[] {
  const tokens = tokenize(sql, dialect);
  const pieces = tokens.flatMap((token, i): Piece[] => {
    const { kind, value, start, end } = token;
    const word = kind === "word" && (RESERVED.has(value) ? "keyword" : is(tokens[i + 1], "(") && "function");
    return [
      { text: sql.slice(tokens[i - 1]?.end ?? 0, start), mark: null },
      { text: sql.slice(start, end), mark: kind === "string" || kind === "number" ? kind : word || null },
    ];
  });
  return [...pieces, { text: sql.slice(tokens.at(-1)?.end ?? 0), mark: null }];
}

/** A float's last digits are noise. */
export function showCell(value: JsonValue): string {
  return String(
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(12)) : (value ?? "NULL"),
  );
}

/** A proposal in one line. */
export function gistOf({ ask, wording, changes, reasoning }: Proposal): string {
  if (changes[0]?.related) return reasoning;
  if (wording?.text === "") return `Takes out: ${wording.inPlaceOf}`;
  const does = (change: Change): string => {
    const verb = change.after === null ? "removes" : change.before === null ? "adds" : "changes";
    return change.kind === "owner" ? `makes ${change.name} an owner` : `${verb} the ${describeFact(change)}`;
  };
  return ask?.question ?? wording?.text ?? `${capitalise(list(changes.slice(0, 2).map(does)))}.`;
}
