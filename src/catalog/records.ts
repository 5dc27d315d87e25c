import type { Catalog } from "./catalog.js";

/** How the title of each document that keeps a decision starts. */
export const RECORD_PREFIX = "Metamend review: ";

export function isRecordTitle(title: string): boolean {
  return title.startsWith(RECORD_PREFIX);
}

/** A record is for people. It names columns that may not exist yet, and would mislead an agent. */
export function withoutRecords(catalog: Catalog): Catalog {
  const documents = catalog.documents.filter(({ title }) => !isRecordTitle(title));
  return documents.length === catalog.documents.length ? catalog : { ...catalog, documents };
}
