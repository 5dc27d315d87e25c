import { groupBy } from "../../core/collections.js";
import { count } from "../../core/prose.js";
import type { Preview } from "../../runs/attempt/attempt.js";
import type { SuiteCheck } from "../../runs/expected/flaws.js";
import type { Question } from "../../suites/question.js";
import { type DraftOutcome, draftedLine, skippedLines } from "../drafted-words.js";
import { blocks, type Layout, lines } from "./layout.js";
import { renderRows } from "./result-report.js";

export function renderSuiteCheck({ questions, checked, flagged }: SuiteCheck, layout: Layout): string {
  if (checked === 0)
    return layout.paragraph(`Nothing was checked: none of the ${count(questions, "question")} has an expected query.`);
  const { color } = layout;
  const rows = flagged.map(({ id, question, flaws }) => [
    id,
    lines(question, ...flaws.map(({ kind, message }) => `${color.yellow(`${kind}:`)} ${message}`)),
  ]);
  const rest = questions > checked ? ` ${count(questions - checked, "other has", "others have")} none.` : "";
  return blocks(
    layout.list(rows),
    layout.paragraph(`Flagged ${flagged.length} of ${count(checked, "question")} with an expected query.${rest}`),
  );
}

interface Imported {
  readonly path: string;
  readonly read: number;
  readonly added: readonly { unconfirmed: string | null }[];
  readonly waiting: number;
  readonly known: number;
}

export function renderImport({ path, read, added, waiting, known }: Imported, layout: Layout): string {
  const doubts = added.flatMap(({ unconfirmed }) => unconfirmed?.replace(/ \(".*"\)/, "") ?? []);
  const rows = [...groupBy(doubts, (doubt) => doubt)].map(([doubt, same]) => [String(same.length), doubt]);
  const ask = `A person has yet to confirm ${doubts.length} of them, which "suite confirm" goes through:`;
  const had = known > 0 ? ` It already had ${known.toLocaleString("en-US")}.` : "";
  return blocks(
    layout.paragraph(`Added ${count(added.length, "question")} to ${path}, from ${count(read, "record")}.${had}`),
    rows.length > 0 && lines(layout.paragraph(ask), layout.list(rows)),
    waiting > 0 &&
      layout.paragraph(
        `${count(waiting, "later turn waits", "later turns wait")} for an earlier one to be confirmed, so runs leave out ${doubts.length + waiting} of the new questions.`,
      ),
  );
}

interface Drafted extends DraftOutcome {
  readonly path: string;
  readonly added: readonly { readonly id: string; readonly question: string; readonly from: string }[];
}

export function renderDrafted(drafted: Drafted, layout: Layout): string {
  const rows = drafted.added.map(({ id, question, from }) => [id, lines(question, layout.color.dim(`From ${from}`))]);
  return blocks(
    layout.list(rows),
    ...skippedLines(drafted).map((line) => layout.paragraph(line)),
    layout.paragraph(draftedLine(drafted, drafted.path)),
  );
}

interface Unconfirmed extends Question {
  readonly position: string;
  readonly expected: { readonly result: Preview } | { readonly problem: string } | undefined;
}

export function renderUnconfirmed(
  { position, question, sql, expected, unconfirmed }: Unconfirmed,
  layout: Layout,
): string {
  return blocks(
    lines(layout.paragraph(`${position}  ${layout.heading(question)}`), layout.paragraph(unconfirmed ?? "")),
    sql.length > 0
      ? lines(layout.heading("Expected query"), sql.join("\n-- or\n").replace(/^/gm, "  "))
      : "It has no expected query.",
    expected &&
      ("problem" in expected
        ? layout.paragraph(`${layout.color.red("It does not run.")} ${expected.problem}`)
        : renderRows("Result", expected.result, layout)),
  );
}

interface Confirmed {
  readonly confirmed: readonly string[];
  readonly dropped: readonly string[];
  readonly waiting: number;
}

export function renderConfirmation({ confirmed, dropped, waiting }: Confirmed, layout: Layout): string {
  const parts = [
    confirmed.length > 0 && `Confirmed ${count(confirmed.length, "question")}.`,
    dropped.length > 0 && `Dropped ${count(dropped.length, "question")}.`,
    waiting > 0
      ? `${count(waiting, "question is", "questions are")} still unconfirmed.`
      : "No question is unconfirmed.",
  ];
  return layout.paragraph(parts.filter(Boolean).join(" "));
}
