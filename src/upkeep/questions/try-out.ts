import { hasName } from "../../claims/text.js";
import { oneLine, shorten } from "../../core/prose.js";
import { type Rows, showValue } from "../../core/values.js";
import { mentions, stems } from "../../core/words.js";
import { compare } from "../../judge/compare.js";
import { flawsOfQuestion } from "../../runs/expected/flaws.js";
import { MissingValues } from "../../runs/expected/missing-values.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { newQuestion } from "../../suites/question.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import type { Desk } from "./desk.js";
import { linkOf } from "./kinds/join.js";
import type { Refusal, Wording } from "./lead.js";

/** A person has to be able to look over a result, and say that it is right. */
export const MOST_ROWS = 50;

/** Why this is no question for a suite, if it is none. What costs no query comes first. */
export async function tryOut(wording: Wording, desk: Desk, warehouse: Warehouse): Promise<Refusal | undefined> {
  const { question, sql, guesses = [] } = wording;
  const { privacy } = desk.survey;
  const query = desk.read(sql);
  const text = `${question}\n${sql}`;
  if (privacy.maskText(text, [sql]) !== text || (query && looksForPersonal(query, desk))) return { reason: "personal" };
  const objection = query && againstCatalog(query, question, desk);
  if (objection) return objection;

  const result = await warehouse.query(sql, { rows: MOST_ROWS });
  if (!result.ok) return { reason: "fails", detail: shorten(oneLine(result.message), 200) };
  // It runs, and nothing shows that it follows the catalog.
  if (!query) return { reason: "unclear" };
  const mask = await privacy.rowMask(sql, result);
  const probe = result.columns.map(() => 1);
  if ([probe, ...result.rows].some((row) => mask(row).some((value, i) => value !== row[i])))
    return { reason: "personal" };
  if (result.truncated) return { reason: "large", detail: `It has more than ${MOST_ROWS} rows.` };
  if (isBlank(result)) return { reason: "empty" };
  const [flaw] = await flawsOfQuestion(
    newQuestion({ id: "", question, sql: [sql] }),
    warehouse,
    new MissingValues(warehouse),
  );
  if (flaw) return { reason: "flawed", detail: flaw.message };

  const expectation = { result, ordered: false, tolerance: null, strict: false };
  for (const guess of new Set(guesses)) {
    const other = guess === sql ? result : await warehouse.query(guess, { rows: MOST_ROWS });
    // A guess that the engine turns down is a wrong answer. One that ran out of time shows nothing.
    if (!other.ok && other.kind !== "invalid") return { reason: "fails", detail: other.message };
    if (other.ok && compare(expectation, other) === "same") return { reason: "guessable" };
  }
  return undefined;
}

function isBlank({ rows }: Rows): boolean {
  return rows.flat().every((value) => value === null || /^-?0*\.?0*$/.test(showValue(value)));
}

/** A constant of any length, which may be too short to be masked in a text. */
function looksForPersonal({ conditions }: Reading, { survey: { privacy } }: Desk): boolean {
  return conditions.some(
    ({ constants, columns }) =>
      constants.some(({ type }) => type !== "null") &&
      columns.some(({ table, column }) => privacy.withholds(table, column)),
  );
}

function againstCatalog(query: Reading, question: string, desk: Desk): Refusal | undefined {
  const tables = [...new Set(query.tables.map(({ table }) => table))];
  const fact =
    tables.flatMap((table) => desk.lacked(query, table))[0]?.fact ??
    desk.facts.stated.find(({ claim }) => desk.askerOf(claim).isBroken?.(claim, query, question));
  if (fact) return { reason: "contradicts", detail: fact.words };
  const rule = desk.facts.unread.find(({ table, column, about, sentence }) => {
    if (about !== "rows") return false;
    const isTested = query.conditions.some(({ columns }) =>
      columns.some((own) => own.table === table && (own.column === column || hasName(sentence, own.column))),
    );
    // "Leave them and their lines out" reaches the table of lines.
    const reaches = (own: string): boolean =>
      own === table || (mentions(sentence, stems(own).at(-1) ?? "") && linkOf(desk, own, table) !== undefined);
    return !isTested && query.picks.length === 0 && tables.some(reaches);
  });
  return rule && { reason: "unread-rule", detail: rule.sentence };
}
