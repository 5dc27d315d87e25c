import { fingerprint } from "../../core/fingerprint.js";
import { type Target, targetName } from "../../core/names.js";

// What does not fit where it belongs goes into a document, linked to the dataset. Its title says what it is
// about, so that any workspace reads it back as part of that description or as that term.

export const NOTE_WORD = "Metamend";
const TERM_PREFIX = `${NOTE_WORD} term: `;

/** No tool deletes a document. One that holds this text alone is read as gone. */
export const WITHDRAWN = `Withdrawn by ${NOTE_WORD}. This document can be deleted.`;

export function noteTitle(target: Target): string {
  return `${NOTE_WORD} note: ${targetName(target)}`;
}

export function termTitle(name: string): string {
  return TERM_PREFIX + name;
}

export function termInTitle(title: string): string | undefined {
  return title.startsWith(TERM_PREFIX) ? title.slice(TERM_PREFIX.length) : undefined;
}

export function documentUrn(dataset: string | undefined, title: string): string {
  return `urn:li:document:metamend-${fingerprint([dataset ?? null, title.toLowerCase()]).slice(0, 24)}`;
}
