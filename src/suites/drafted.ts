import type { Question } from "./question.js";

// Which questions were ever drafted into a suite, so that one which a person deletes stays deleted.

const OPENING = "# Drafted once, and not again:";
const LINES = new RegExp(`${OPENING}(.*)`, "g");

/** A file keeps them in comments, which go with it to every copy of the project. */
export function draftedIn(text: string): string[] {
  return [...text.matchAll(LINES)].flatMap(([, ids = ""]) => ids.trim().split(/\s+/));
}

export function withDrafted(text: string, added: readonly Question[]): string {
  return `${text.replace(/\n?$/, "\n")}${OPENING} ${added.map(({ id }) => id).join(" ")}\n`;
}
