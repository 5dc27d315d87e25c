import { hashText } from "../core/fingerprint.js";
import { capitalise, oneLine, shorten } from "../core/prose.js";
import type { Catalog } from "./catalog.js";

/** How the title of each document that keeps a decision starts. */
export const RECORD_PREFIX = "Metamend review: ";

/** Starts the line of a record that later reviews quote. */
const DECISION_LABEL = "**Decision:** ";

/** It starts with its date, by which decisions are sorted. */
export function decisionLine(at: string, approved: string): string {
  return `${DECISION_LABEL}Reviewed on ${at.slice(0, 10)} and approved: ${approved}`;
}

/** Two records about the same thing differ in their titles too. */
export function recordTitle(about: string, text: string): string {
  return `${RECORD_PREFIX}${capitalise(shorten(oneLine(about), 100))} (${hashText(text).slice(0, 6)})`;
}

export function decisionIn(text: string): string {
  return (
    text
      .split("\n")
      .find((line) => line.startsWith(DECISION_LABEL))
      ?.slice(DECISION_LABEL.length) ?? ""
  );
}

export function isRecordTitle(title: string): boolean {
  return title.startsWith(RECORD_PREFIX);
}

/** A record is for people. It names columns that may not exist yet, and would mislead an agent. */
export function withoutRecords(catalog: Catalog): Catalog {
  const documents = catalog.documents.filter(({ title }) => !isRecordTitle(title));
  return documents.length === catalog.documents.length ? catalog : { ...catalog, documents };
}
