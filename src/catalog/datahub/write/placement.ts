import { RefusedError } from "../../../core/errors.js";
import { findNamed, sameName } from "../../../core/names.js";
import { appendSentence } from "../../../core/prose.js";
import { additionOf, type Change, describeFact, factKey } from "../../facts.js";
import { isPlaceholder } from "../../placeholder.js";
import { documentUrn, noteTitle, termTitle } from "../notes.js";
import type { StoredDocument } from "../read/entity-reader.js";
import { noteOn, type Siblings, type View } from "../read/view.js";
import { type Entity, type Field, isBareTerm, isLabel, LABELS, termName, textOf } from "../shapes.js";
import { tagUrn } from "../urns.js";
import { sentTo } from "./sent-texts.js";

/** Where the server cuts a description for an agent that reads it with the default settings, old releases included. */
const LIMITS = { column: 120, entity: 1000 };
/** What the server's sanitiser would delete or decode: a `<...>` span, an HTML entity, an inline image. */
const MANGLED = /<[^<>]{0,100}>|&[#a-z]|\]\(data:|;base64,/i;

/**
 * Decides where in DataHub each change lands, so that it reads back as meant and overwrites nobody.
 * The result is what the reviewer sees and what is sealed.
 */
export function place(changes: readonly Change[], view: View): Change[] {
  return changes.flatMap((change) => {
    const { kind } = change;
    const beside = (other: Change["kind"]): Change | undefined =>
      changes.find((one) => one.kind === other && one.name === change.name);
    const linkedBy = (link: Change["kind"]): Siblings | undefined => findNamed(view.tables, beside(link)?.table ?? "");
    if (kind === "description") return placeDescription(change, view);
    if (kind === "term") return placeTerm(change, view, linkedBy("term-link"));
    if (kind === "document") return placeDocument(change, view, linkedBy("document-link"));
    // A document is saved with its link, and a new term becomes a document.
    if (kind === "document-link" || (kind === "term-link" && beside("term") && !termOf(change, view))) return [];
    if (isLabel(kind)) return placeLabel(change, view, LABELS[kind]);
    const advice = "Run the ingestion for this warehouse again.";
    throw new RefusedError("cannot_write", `DataHub takes its schema from ingestion. ${advice}`);
  });
}

/** The place of the description of a dataset, or of one of its columns. */
export function describing(table: string, { urn }: Entity, item: Entity | Field): Omit<Change, "before" | "after"> {
  const key = factKey("description", { table });
  return item.fieldPath === undefined ? { ...key, urn } : { ...key, column: item.name, urn, field: item.fieldPath };
}

function placeDescription(change: Change, view: View): Change {
  const { siblings, dataset, item, at } = assetOf(change, view);
  const [now, addition] = [textOf(item), textToAdd(change)];
  const rewrites = additionOf(change) === undefined && change.before === now;
  const after = rewrites ? (change.after ?? "") : appendSentence(now, addition);
  const note = noteOn(siblings, change.column);
  const why = objection(item, dataset.urn, after, view) ?? (note && "Metamend already keeps a note on it.");
  const title = note?.title ?? noteTitle({ table: siblings.name, column: change.column });
  if (why) return { ...document(change, title, appendSentence(note?.text ?? "", addition), dataset, note), why };
  const together = `Metamend reads it together with its sibling's text. So far that gives: "${change.before}"`;
  const partial = change.before !== null && change.before !== now;
  return { ...change, before: now || null, after, ...at, ...(partial && { why: together }) };
}

/** Why the text may not be written over what is there. */
function objection(item: Entity | Field, urn: string, text: string, { sent }: View): string | undefined {
  const limit = item.fieldPath === undefined ? LIMITS.entity : LIMITS.column;
  if (isBareTerm(item)) return "DataHub has only this term's name, and its MCP server cannot define such a term.";
  if (item.edited && !sentTo(sent, urn, item.fieldPath)?.texts.includes(item.edited))
    return "A person wrote the text that is there, so it stays as it is.";
  if ([...textOf(item)].length >= limit)
    return `Agents see only the first ${limit} characters of the text that is there. Check that the rest does not already say this.`;
  if ([...text].length >= limit) return `DataHub's MCP server would cut it at ${limit} characters.`;
  return MANGLED.test(text) ? "DataHub's MCP server would strip part of it as HTML." : undefined;
}

function placeTerm(change: Change, view: View, linked: Siblings | undefined): Change {
  const [term, addition, title] = [termOf(change, view), textToAdd(change), termTitle(change.name ?? "")];
  const after = appendSentence(term ? textOf(term) : "", addition);
  const why = term ? objection(term, term.urn, after, view) : "This MCP server cannot create a glossary term.";
  if (term && !why) return { ...change, before: textOf(term) || null, after, urn: term.urn };

  const isNote = (other: StoredDocument): boolean => sameName(other.title, title);
  const home = view.tables.find(({ documents }) => documents.some(isNote)) ?? linked;
  const note = [...(home?.documents ?? []), ...view.unlinked].find(isNote);
  const text = appendSentence(note?.text ?? "", addition);
  return { ...document(change, note?.title ?? title, text, home?.datasets[0], note), table: home?.name ?? null, why };
}

function placeDocument(change: Change, view: View, home: Siblings | undefined): Change {
  const old = [...(home?.documents ?? []), ...view.unlinked].find(({ title }) => title === change.name);
  if (old && !sentTo(view.sent, documentUrn(home?.datasets[0].urn, old.title)))
    throw cannot(change, "someone else wrote it");
  return document(change, change.name ?? "", change.after ?? "", home?.datasets[0], old);
}

function placeLabel(change: Change, view: View, list: "terms" | "tags" | "owners"): Change {
  const [name, { at }] = [change.name ?? "", assetOf(change, view)];
  const used = view.tables.flatMap(({ datasets }) => datasets).flatMap((dataset) => dataset[list]);
  const ref = (list === "terms" ? termOf(change, view) : findNamed(used, name))?.urn;
  if (!ref && list !== "tags") throw cannot(change, `it has no "${name}"`);
  return { ...change, ...at, ref: ref ?? tagUrn(name) };
}

function termOf({ name }: Change, { terms }: View): Entity | undefined {
  return terms.find((term) => termName(term) === name) ?? terms.find((term) => sameName(termName(term), name ?? ""));
}

/** The first sibling that has the column. Written to one that lacks it, DataHub reports success and puts it elsewhere. */
function assetOf(change: Change, { tables }: View) {
  const siblings = findNamed(tables, change.table ?? "");
  for (const dataset of siblings?.datasets ?? []) {
    const item = change.column === null ? dataset : findNamed(dataset.fields, change.column);
    const at = { urn: dataset.urn, ...(item?.fieldPath !== undefined && { field: item.fieldPath }) };
    if (siblings && item) return { siblings, dataset, item, at };
  }
  throw cannot(change, "it is not there");
}

/** What a change says beside text that cannot be replaced. */
function textToAdd(change: Change): string {
  return additionOf(change) ?? `${isPlaceholder(change.before ?? "") ? "" : "Correction: "}${change.after}`;
}

function document({ table, column }: Change, name: string, after: string, home?: Entity, old?: StoredDocument): Change {
  const at = { urn: old?.urn ?? documentUrn(home?.urn, name), ...(home && { ref: home.urn }) };
  return { kind: "document", table, column, name, before: old?.text ?? null, after, ...at };
}

function cannot(change: Change, reason: string): RefusedError {
  return new RefusedError("cannot_write", `The ${describeFact(change)} cannot be written to DataHub: ${reason}.`);
}
