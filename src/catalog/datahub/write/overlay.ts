import type { Change } from "../../facts.js";
import type { StoredDocument } from "../read/entity-reader.js";
import type { View } from "../read/view.js";
import { type Entity, type Field, isLabel, LABELS } from "../shapes.js";

/** The view as the server would give it once this placed change was written. */
export function withChange(view: View, change: Change): View {
  const { kind, urn = "", name, ref, after } = change;
  const edit = (entity: Entity): Entity => (entity.urn === urn ? editEntity(entity, change) : entity);
  const save = (documents: readonly StoredDocument[], belongs: boolean): readonly StoredDocument[] => {
    if (kind !== "document") return documents;
    // The server may have chosen another URN than the one that was sealed.
    const others = documents.filter((other) => other.urn !== urn && !(belongs && other.title === name));
    const stays = after !== null && (belongs || others.length < documents.length);
    return stays ? [...others, { urn, title: name ?? "", text: after }] : others;
  };
  const tables = view.tables.map(({ datasets: [first, ...rest], documents, ...siblings }) => {
    const isHome = [first, ...rest].some((dataset) => dataset.urn === ref);
    return { ...siblings, datasets: [edit(first), ...rest.map(edit)] as const, documents: save(documents, isHome) };
  });
  return { ...view, tables, terms: view.terms.map(edit), unlinked: save(view.unlinked, ref === undefined) };
}

function editEntity(entity: Entity, change: Change): Entity {
  const { kind, field, name, ref = "", after } = change;
  if (field !== undefined)
    return { ...entity, fields: entity.fields.map((own) => (own.fieldPath === field ? editField(own, change) : own)) };
  if (!isLabel(kind)) return { ...entity, edited: after ?? "" };
  const others = entity[LABELS[kind]].filter(({ urn }) => urn !== ref);
  return { ...entity, [LABELS[kind]]: after === null ? others : [...others, { urn: ref, name }] };
}

function editField(field: Field, { kind, name, after }: Change): Field {
  if (kind === "description") return { ...field, edited: after ?? "" };
  const layer = kind === "tag" ? "editedTags" : "editedGlossaryTerms";
  return { ...field, [layer]: [...field[layer].filter((other) => other !== name), ...(after === null ? [] : [after])] };
}
