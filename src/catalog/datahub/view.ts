import { groupBy, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count } from "../../core/prose.js";
import { inScope, type Scope } from "../../core/scope.js";
import type { EntityReader, StoredDocument } from "./entity-reader.js";
import { DBT, type Location, tableNameOf } from "./location.js";
import { documentUrn, NOTE_WORD, noteTitle } from "./notes.js";
import type { Entity } from "./shapes.js";
import { parseDatasetUrn } from "./urns.js";
import type { Sent } from "./write-log.js";

export interface ViewOptions extends Location {
  /** A further condition on datasets, in the search tool's own language. */
  readonly filter: string | undefined;
  readonly scope: Scope;
  readonly maxDatasets: number;
}

/** One table: its warehouse dataset first, then its dbt node. Either may be missing. */
export interface Siblings {
  readonly name: string;
  readonly datasets: readonly [Entity, ...Entity[]];
  readonly documents: readonly StoredDocument[];
}

/** All that DataHub has on one warehouse, as the server gave it. Each entity is read once. */
export interface View {
  readonly location: Location;
  readonly tables: readonly Siblings[];
  readonly terms: readonly Entity[];
  /** Documents that Metamend wrote and linked to no dataset. */
  readonly unlinked: readonly StoredDocument[];
  readonly sent: readonly Sent[];
}

/** A value in the search tool's filter language. */
export function filterValue(text: string): string {
  return /^[\w.-]+$/.test(text) ? text : JSON.stringify(text);
}

export async function readView(reader: EntityReader, options: ViewOptions, sent: readonly Sent[]): Promise<View> {
  const groups = await findDatasets(reader, options);
  const termUrns = (await reader.search("search", { filter: "entity_type = glossaryTerm" })).map(({ urn }) => urn);
  // The index lags behind a write, so what Metamend wrote is also read by its URN.
  const ownTerms = sent.map(({ urn }) => urn).filter((urn) => urn.startsWith("urn:li:glossaryTerm:"));
  const entities = await reader.entities([...groups.flatMap(({ urns }) => urns), ...termUrns, ...ownTerms]);

  const ownDocuments = sent.filter(({ urn }) => urn.startsWith("urn:li:document:"));
  const linkedTo = ({ urn, relatedDocuments }: Entity): string[] => [
    ...relatedDocuments.documents.map((document) => document.urn),
    ...ownDocuments.filter(({ dataset }) => dataset === urn).map((own) => own.savedAs ?? own.urn),
  ];
  const tables = [];
  for (const { name, urns } of groups) {
    const [first, ...rest] = urns.flatMap((urn) => entities.get(urn) ?? []);
    if (!first || isEphemeral(first)) continue;
    const datasets = [first, ...rest] as const;
    const links = unique([...datasets.flatMap(linkedTo), ...(await notesBeyondTheFirstTen(reader, name, datasets))]);
    tables.push({ name, datasets, links });
  }
  const loose = ownDocuments.filter(({ dataset }) => dataset === undefined).map((own) => own.savedAs ?? own.urn);
  const documents = await reader.documents([...tables.flatMap(({ links }) => links), ...loose]);
  const withText = (urns: readonly string[]): StoredDocument[] => urns.flatMap((urn) => documents.get(urn) ?? []);
  return {
    location: options,
    tables: tables.map(({ links, ...table }) => ({ ...table, documents: withText(links) })),
    terms: unique([...termUrns, ...ownTerms]).flatMap((urn) => entities.get(urn) ?? []),
    unlinked: withText(loose),
    sent,
  };
}

async function findDatasets(reader: EntityReader, options: ViewOptions): Promise<{ name: string; urns: string[] }[]> {
  const { platform, environment, filter, scope, schema, maxDatasets } = options;
  const platforms = unique([platform, DBT]).map(filterValue).join(", ");
  const conditions = ["entity_type = dataset", `platform IN (${platforms})`, `env = ${filterValue(environment)}`];
  const hits = await reader.search("search", {
    filter: [...conditions, ...(filter ? [`(${filter})`] : [])].join(" AND "),
  });
  const named = hits.flatMap(({ urn }) => {
    const name = tableNameOf(urn, options);
    return name !== undefined && inScope(scope, name, schema ?? options.database ?? null)
      ? { urn, name, id: parseDatasetUrn(urn) }
      : [];
  });
  if (named.length > maxDatasets) {
    const advice = "Narrow them with scope or datahub.filter in metamend.yaml, or raise limits.datahubDatasets.";
    throw new InputError(
      "limit_exceeded",
      `DataHub has ${count(named.length, "dataset")} for this warehouse. ${advice}`,
    );
  }
  // The server does not say which datasets are siblings, so they are paired by name.
  named.sort((a, b) => Number(a.id?.platform === DBT) - Number(b.id?.platform === DBT) || (a.urn < b.urn ? -1 : 1));
  const groups = [...groupBy(named, ({ name }) => name.toLowerCase()).values()].map((same) => {
    const prefixes = unique(
      same.filter(({ id }) => id?.platform === platform).map(({ id }) => id?.path.slice(0, -1).join(".").toLowerCase()),
    );
    if (prefixes.length > 1) {
      const problem = `DataHub has the table ${same[0].name} in both ${prefixes[0]} and ${prefixes[1]}.`;
      throw new InputError("datahub_ambiguous", `${problem} Say which with datahub.database in metamend.yaml.`);
    }
    return { name: same[0].name, urns: same.map(({ urn }) => urn) };
  });
  return groups.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** dbt inlines such a model, and the warehouse has no table for it. */
function isEphemeral({ properties }: Entity): boolean {
  return properties.customProperties.some(({ key, value }) => key === "materialization" && value === "ephemeral");
}

/** A dataset lists only ten documents. The rest of Metamend's are found by their titles. */
async function notesBeyondTheFirstTen(
  reader: EntityReader,
  table: string,
  datasets: readonly Entity[],
): Promise<string[]> {
  if (datasets.every(({ relatedDocuments: { total, documents } }) => total <= documents.length)) return [];
  const hits = await reader.search("search_documents", { query: NOTE_WORD });
  const mayBelong = ({ urn, title }: { urn: string; title: string }): boolean =>
    datasets.some((dataset) => urn === documentUrn(dataset.urn, title)) ||
    (!urn.includes(":metamend-") &&
      `${title}.`.toLowerCase().startsWith(`${noteTitle({ table, column: null })}.`.toLowerCase()));
  return hits.filter(mayBelong).map(({ urn }) => urn);
}
