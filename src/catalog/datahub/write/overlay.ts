import type { Change } from "../../facts.js";
import type { StoredDocument } from "../read/entity-reader.js";
import type { View } from "../read/view.js";
import { type Entity, entity, type Field, type Label } from "../shapes.js";

/** The view as the server would give it once these placed changes were written. */
export function viewAfter(view: View, changes: readonly Change[]): View {
  return changes.reduce(withChange, view);
}

function withChange(view: View, change: Change): View {
  const { kind, urn = "", name, ref, after } = change;
  if (kind === "document") {
    const save = (documents: readonly StoredDocument[], belongs: boolean): StoredDocument[] => {
      // The server may have chosen another URN than the one that was sealed.
      const others = documents.filter((other) => other.urn !== urn && !(belongs && other.title === name));
      const stays = after !== null && (belongs || others.length < documents.length);
      return stays ? [...others, { urn, title: name ?? "", text: after }] : others;
    };
    const tables = view.tables.map((siblings) => ({
      ...siblings,
      documents: save(
        siblings.documents,
        siblings.datasets.some((dataset) => dataset.urn === ref),
      ),
    }));
    return { ...view, tables, unlinked: save(view.unlinked, ref === undefined) };
  }
  if (kind === "term") {
    const old = view.terms.find((term) => term.urn === urn) ?? entity.parse({ urn, properties: { name } });
    const term = { ...old, description: "", properties: { ...old.properties, description: after ?? "" } };
    return { ...view, terms: [...view.terms.filter((other) => other !== old), term] };
  }
  const edit = (dataset: Entity): Entity => (dataset.urn === urn ? editDataset(dataset, change) : dataset);
  const tables = view.tables.map(({ datasets: [first, ...rest], ...siblings }) => ({
    ...siblings,
    datasets: [edit(first), ...rest.map(edit)] as const,
  }));
  return { ...view, tables };
}

function editDataset(dataset: Entity, change: Change): Entity {
  const { kind, field, name, ref = "", after } = change;
  if (field !== undefined) {
    const fields = dataset.schemaMetadata.fields.map((own) => (own.fieldPath === field ? editField(own, change) : own));
    return { ...dataset, schemaMetadata: { ...dataset.schemaMetadata, fields } };
  }
  if (kind === "description") return { ...dataset, description: "", editableProperties: { description: after ?? "" } };
  const relabel = (labels: readonly Label[]): Label[] => [
    ...labels.filter(({ urn }) => urn !== ref),
    ...(after === null ? [] : [{ urn: ref, name: name ?? "" }]),
  ];
  if (kind === "owner") return { ...dataset, ownership: { owners: relabel(dataset.ownership.owners) } };
  if (kind === "tag") return { ...dataset, tags: { tags: relabel(dataset.tags.tags) } };
  return { ...dataset, glossaryTerms: { terms: relabel(dataset.glossaryTerms.terms) } };
}

function editField(field: Field, { kind, name, after }: Change): Field {
  if (kind === "description") return { ...field, editedDescription: after ?? "" };
  const layer = kind === "tag" ? "editedTags" : "editedGlossaryTerms";
  return { ...field, [layer]: [...field[layer].filter((other) => other !== name), ...(after === null ? [] : [after])] };
}
