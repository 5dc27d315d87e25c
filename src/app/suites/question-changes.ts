import { fingerprint } from "../../core/fingerprint.js";
import { shorten } from "../../core/prose.js";
import type { Question } from "../../suites/question.js";

const MAX_PART = 2000;

/** One that has been deleted has a revision too. */
export function questionRevision(question: Question | undefined): string {
  return fingerprint(question ?? null);
}

function partsOf(whole: Question): string[] {
  const { question, sql, rows, paraphrases, tags, holdout, unanswerable, unconfirmed } = whole;
  return [
    `Question: ${question}`,
    `Expected query: ${sql.join(" or: ") || "none"}`,
    `Expected rows: ${rows ? JSON.stringify(rows) : "none"}`,
    `Paraphrases: ${paraphrases.join(" / ") || "none"}`,
    `Tags: ${tags.join(", ") || "none"}`,
    `Held out: ${holdout ? "yes" : "no"}`,
    `Unanswerable: ${unanswerable ? "yes" : "no"}`,
    `Unconfirmed: ${unconfirmed ?? "no"}`,
    `Follows: ${whole.follows ?? "none"}`,
    `Clarification: ${whole.clarification ?? "none"}`,
    `Ambiguous: ${whole.ambiguous ? "yes" : "no"}`,
  ];
}

/** Each part of a stored question that an edit replaces, as it is stored. */
export function replacedParts(stored: Question, edited: Question): string[] {
  const kept = partsOf(edited);
  return partsOf(stored).flatMap((part, i) => (part === kept[i] ? [] : shorten(part, MAX_PART)));
}

/** What to tell someone whose form began from an earlier revision. */
export function changedMeanwhile(stored: Question | undefined, edited: Question): string {
  if (!stored)
    return "This question was deleted since you opened it, so nothing was saved. Save again to add it as you typed it.";
  return [
    "This question has changed since you opened it, so nothing was saved. Where it differs from yours, it now has:",
    ...replacedParts(stored, edited).map((part) => part.replace(/\s+/g, " ")),
    "Save again to put yours in its place.",
  ].join("\n");
}
