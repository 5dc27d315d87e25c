import { groupBy } from "../../core/collections.js";
import { count } from "../../core/prose.js";
import type { SuiteCheck } from "../../runs/expected/flaws.js";
import { blocks, type Layout, lines } from "./layout.js";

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
  readonly known: number;
}

export function renderImport({ path, read, added, known }: Imported, layout: Layout): string {
  const doubts = added.flatMap(({ unconfirmed }) => unconfirmed?.replace(/ \(".*"\)/, "") ?? []);
  const rows = [...groupBy(doubts, (doubt) => doubt)].map(([doubt, same]) => [String(same.length), doubt]);
  const ask = `A person has yet to confirm ${doubts.length} of them. Check each, and take out its "unconfirmed":`;
  const had = known > 0 ? ` It already had ${known.toLocaleString("en-US")}.` : "";
  return blocks(
    layout.paragraph(`Added ${count(added.length, "question")} to ${path}, from ${count(read, "record")}.${had}`),
    rows.length > 0 && lines(layout.paragraph(ask), layout.list(rows)),
  );
}
