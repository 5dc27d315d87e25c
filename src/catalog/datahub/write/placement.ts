import { RefusedError } from "../../../core/errors.js";
import { fingerprint } from "../../../core/fingerprint.js";
import { findNamed, sameName } from "../../../core/names.js";
import { appendSentence } from "../../../core/prose.js";
import { additionOf, type Change, describeFact } from "../../facts.js";
import { isPlaceholder } from "../../placeholder.js";
import { documentUrn, noteTitle, termTitle } from "../notes.js";
import type { StoredDocument } from "../read/entity-reader.js";
import { noteOn, termName } from "../read/to-catalog.js";
import type { Siblings, View } from "../read/view.js";
import { type Entity, type Field, isBareTerm, type Label, layersOf, textOf } from "../shapes.js";
import { columnName, urnPart } from "../urns.js";
import { sentTo } from "./sent-texts.js";

/** Where the server cuts a description for an agent that reads it with the default settings, old releases included. */
const LIMITS = { column: 120, entity: 1000 };
/** What the server's sanitiser would delete or decode: a `<...>` span, an HTML entity, an inline image. */
const MANGLED = /<[^<>]{0,100}>|&[#a-z]|\]\(data:|;base64,/i;

/**
 * Decides where in DataHub each change lands, so that it reads back as meant and overwrites nobody.
 * The result is what the reviewer sees and what is sealed.
 */
export function place(changes: readonly Change[], view: View, canCreateTerms: boolean): Change[] {
  const placer = new Placer(changes, view, canCreateTerms);
  return changes.flatMap((change) => placer.place(change));
}

class Placer {
  /** The URN of each term that the changes define, or null where it became a document. */
  readonly #termUrns = new Map<string, string | null>();

  constructor(
    readonly all: readonly Change[],
    readonly view: View,
    readonly canCreateTerms: boolean,
  ) {}

  place(change: Change): Change[] {
    switch (change.kind) {
      case "description":
        return [this.#description(change)];
      case "term":
        return [this.#term(change)];
      case "document": {
        const siblings = this.#linkedTable("document-link", change.name);
        const old = [...(siblings?.documents ?? []), ...this.view.unlinked].find(({ title }) => title === change.name);
        if (old && !sentTo(this.view.sent, documentUrn(siblings?.datasets[0].urn, old.title)))
          throw cannot(change, "someone else wrote it");
        return [document(change, change.name ?? "", change.after ?? "", siblings?.datasets[0], old)];
      }
      // A document is saved with its link.
      case "document-link":
        return [];
      case "term-link":
      case "owner":
      case "tag":
        return this.#label(change);
      default:
        throw new RefusedError(
          "cannot_write",
          "DataHub takes its schema from ingestion. Run the ingestion for this warehouse again.",
        );
    }
  }

  #description(change: Change): Change {
    const { siblings, dataset, field } = this.#asset(change);
    const item = field ?? dataset;
    const addition = textToAdd(change);
    const rewrites = additionOf(change) === undefined && change.before === textOf(item);
    const after = rewrites ? (change.after ?? "") : appendSentence(textOf(item), addition);
    const note = noteOn(siblings, change.column);
    const why = this.#objection(item, dataset.urn, after) ?? (note && "Metamend already keeps a note on it.");
    const partial = change.before !== null && change.before !== textOf(item);
    const beside = partial && {
      why: `Metamend reads it together with its sibling's text. So far that gives: "${change.before}"`,
    };
    if (!why)
      return {
        ...change,
        before: textOf(item) || null,
        after,
        urn: dataset.urn,
        ...(field && { field: field.fieldPath }),
        ...beside,
      };
    const title = note?.title ?? noteTitle({ table: siblings.name, column: change.column });
    return { ...document(change, title, appendSentence(note?.text ?? "", addition), dataset, note), why };
  }

  /** Why the text may not be written over what is there. */
  #objection(item: Entity | Field, urn: string, text: string): string | undefined {
    const field = "fieldPath" in item ? item.fieldPath : undefined;
    const limit = field === undefined ? LIMITS.entity : LIMITS.column;
    const { edited } = layersOf(item);
    if (isBareTerm(item)) return "DataHub has only this term's name, and its MCP server cannot define such a term.";
    if (edited && !sentTo(this.view.sent, urn, field)?.texts.includes(edited))
      return "A person wrote the text that is there, so it stays as it is.";
    if ([...textOf(item)].length >= limit) {
      return `Agents see only the first ${limit} characters of the text that is there. Check that the rest does not already say this.`;
    }
    if ([...text].length >= limit) return `DataHub's MCP server would cut it at ${limit} characters.`;
    return MANGLED.test(text) ? "DataHub's MCP server would strip part of it as HTML." : undefined;
  }

  #term(change: Change): Change {
    const name = change.name ?? "";
    const addition = textToAdd(change);
    const existing = this.view.terms.find((term) => sameName(termName(term), name));
    const urn = existing?.urn ?? `urn:li:glossaryTerm:metamend-${fingerprint(name.toLowerCase()).slice(0, 16)}`;
    const after = appendSentence(existing ? textOf(existing) : "", addition);
    const fresh =
      MANGLED.test(after) || after.length >= LIMITS.entity
        ? "DataHub's MCP server would not give it back whole."
        : undefined;
    const why = existing
      ? this.#objection(existing, urn, after)
      : this.canCreateTerms
        ? fresh
        : "This MCP server cannot create a glossary term.";
    this.#termUrns.set(name, existing || !why ? urn : null);
    if (!why) return { ...change, before: (existing && textOf(existing)) || null, after, urn };

    const isNote = ({ title }: StoredDocument): boolean => sameName(title, termTitle(name));
    const home =
      this.view.tables.find(({ documents }) => documents.some(isNote)) ?? this.#linkedTable("term-link", name);
    const note = [...(home?.documents ?? []), ...this.view.unlinked].find(isNote);
    const text = appendSentence(note?.text ?? "", addition);
    return {
      ...document(
        { ...change, table: home?.name ?? null },
        note?.title ?? termTitle(name),
        text,
        home?.datasets[0],
        note,
      ),
      why,
    };
  }

  #label(change: Change): Change[] {
    const name = change.name ?? "";
    const defined = change.kind === "term-link" ? this.#termUrns.get(name) : undefined;
    // The term became a document, and that is linked to the table instead.
    if (defined === null) return [];
    const { dataset, field } = this.#asset(change);
    const datasets = this.view.tables.flatMap((siblings) => siblings.datasets);
    const known: readonly Label[] =
      change.kind === "term-link"
        ? this.view.terms.map((term) => ({ urn: term.urn, name: termName(term) }))
        : datasets.flatMap(({ ownership, tags }) => (change.kind === "owner" ? ownership.owners : tags.tags));
    const ref =
      defined ?? findNamed(known, name)?.urn ?? (change.kind === "tag" ? `urn:li:tag:${urnPart(name)}` : undefined);
    if (!ref) throw cannot(change, `it has no "${name}"`);
    return [{ ...change, urn: dataset.urn, ...(field && { field: field.fieldPath }), ref }];
  }

  #linkedTable(kind: Change["kind"], name: string | null): Siblings | undefined {
    return findNamed(
      this.view.tables,
      this.all.find((other) => other.kind === kind && other.name === name)?.table ?? "",
    );
  }

  /** The first sibling that has the column. Written to one that lacks it, DataHub reports success and puts it elsewhere. */
  #asset(change: Change): { siblings: Siblings; dataset: Entity; field: Field | undefined } {
    const siblings = findNamed(this.view.tables, change.table ?? "");
    for (const dataset of siblings?.datasets ?? []) {
      const fields = dataset.schemaMetadata.fields.map((field) => ({ name: columnName(field.fieldPath), field }));
      const field = change.column === null ? undefined : findNamed(fields, change.column)?.field;
      if (siblings && (field || change.column === null)) return { siblings, dataset, field };
    }
    throw cannot(change, "it is not there");
  }
}

/** What a change says beside text that cannot be replaced. */
function textToAdd(change: Change): string {
  return additionOf(change) ?? `${isPlaceholder(change.before ?? "") ? "" : "Correction: "}${change.after}`;
}

function document(
  { table, column }: Change,
  title: string,
  text: string,
  dataset: Entity | undefined,
  old: StoredDocument | undefined,
): Change {
  const urn = old?.urn ?? documentUrn(dataset?.urn, title);
  return {
    kind: "document",
    table,
    column,
    name: title,
    before: old?.text ?? null,
    after: text,
    urn,
    ...(dataset && { ref: dataset.urn }),
  };
}

function cannot(change: Change, reason: string): RefusedError {
  return new RefusedError("cannot_write", `The ${describeFact(change)} cannot be written to DataHub: ${reason}.`);
}
