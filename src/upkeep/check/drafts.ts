import { changeOf, type FactKey, factKey } from "../../catalog/facts.js";
import { type AnswerForm, confirmationOf } from "../../claims/form.js";
import { askMeanings, type ValuesClaim } from "../../claims/kinds/values.js";
import { unique } from "../../core/collections.js";
import { fingerprint } from "../../core/fingerprint.js";
import { targetName } from "../../core/names.js";
import { oneLine, reworded, shorten } from "../../core/prose.js";
import { type Draft, plainDraft } from "../../proposals/proposal.js";
import { showLiteral } from "../../sql/quoting.js";
import type { Finding } from "./check-table.js";
import type { Place } from "./passages.js";
import { edited } from "./sentences.js";

/** These stand where a gap has its rule. */
const RULES = { text: "stale-text", key: "stale-key" } as const;
const QUOTED_LENGTH = 300;

/** One change to a text, of only the words that these findings are about. They come in the text's order. */
export function correctionOf(
  findings: readonly [Finding, ...Finding[]],
  ownWords?: { text: string; author: string },
): Draft {
  const [{ place, text }] = findings;
  const edits = findings.flatMap(({ at, instead }) => (at ? { ...at, text: instead ?? "" } : []));
  const span = { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0 };
  const inPlaceOf = text.slice(span.start, span.end);
  const wording = { text: ownWords?.text ?? edited(text, span, edits).trim(), replace: false, inPlaceOf };
  const own = {
    kind: "check",
    changes: [changeOf(keyOf(place), text, reworded(text, inPlaceOf, wording.text) || null)],
    wording,
    author: ownWords?.author ?? null,
    evidence: unique(findings.flatMap(({ evidence }) => evidence)),
    reasoning:
      "The data no longer agrees with these words. If it is the data that is wrong, reject this and have it mended.",
    confidence: 0.9,
  } as const;
  return plainDraft(own, { ...place, rule: RULES.text }, fingerprint(["correction", findings.map(foundIn)]));
}

/** Asks the table's owners which is right, the text or the data. */
export function questionAbout(finding: Finding, of: readonly string[]): Draft {
  const { place, at, statement, evidence, unexplained } = finding;
  const meanings = unexplained && meaningsOf(unexplained);
  const ask = meanings ? meanings : { ...whichIsRight(finding), ...(at && { inPlaceOf: statement }) };
  const own = {
    kind: "check",
    changes: [],
    claims: meanings ? [unexplained] : [],
    ask: { ...ask, of, choices: [] },
    evidence,
    reasoning: meanings
      ? "The description explains the column's other codes, and the data cannot say what these mean."
      : "The catalog and the data disagree, and either could be the one that is wrong.",
    confidence: 0,
  } as const;
  return plainDraft(own, { ...place, rule: at ? RULES.text : RULES.key }, fingerprint(["question", foundIn(finding)]));
}

function meaningsOf(claim: ValuesClaim): { question: string; form: AnswerForm } {
  const rows = claim.stored.map((own) => ({ id: own.value, label: showLiteral(own), count: own.rows }));
  return {
    question: askMeanings(
      claim,
      rows.map(({ label }) => label),
    ),
    form: { list: { headings: ["Code", "What it means"], rows } },
  };
}

function whichIsRight({ place, at, statement, instead }: Finding): { question: string; form: AnswerForm } {
  const quote = (words: string): string => `"${shorten(oneLine(words).replace(/(?<!\.)\.$/, ""), QUOTED_LENGTH)}"`;
  const form = (yes: string | null, no: string): AnswerForm =>
    confirmationOf(instead ?? "", { yes, no, label: "What should be done?" });
  const mendData = "Leave it: the data is what needs mending";
  if (!at) {
    const question = `The data in ${targetName(place)} breaks what is declared. ${statement} Should the description say ${quote(instead ?? "")}?`;
    return { question, form: form("Add that sentence", mendData) };
  }
  const where = place.term ? `The definition of "${place.term}"` : `The description of ${targetName(place)}`;
  const said = `${where} says ${quote(statement)}, and the warehouse does not agree.`;
  if (instead)
    return { question: `${said} Should it say ${quote(instead)}?`, form: form("Change the text to that", mendData) };
  if (instead === null) return { question: `${said} What should it say?`, form: form(null, mendData) };
  return { question: `${said} Should that be taken out?`, form: form("Take it out", "Leave it as it is") };
}

function foundIn({ place, statement, found }: Finding): unknown {
  return [place, statement, found];
}

function keyOf({ table, column, term }: Place): FactKey {
  return term ? factKey("term", { name: term }) : factKey("description", { table, column });
}
