import type { Catalog, Table, Term } from "../../catalog/catalog.js";
import { type Claim, targetOf } from "../../claims/claim.js";
import { groupBy } from "../../core/collections.js";
import { findNamed, targetName } from "../../core/names.js";
import type { TableSchema } from "../../core/schema.js";
import { type GapTarget, gapName, type Subject } from "../../core/subject.js";
import { plainText } from "../../core/words.js";
import type { Proposal } from "../../proposals/proposal.js";
import type { Survey } from "../survey.js";
import { sentencesOf } from "./sentences.js";
import type { Passage } from "./statement.js";
import { StoredValues } from "./stored-values.js";

/** A text's place, with the names that the catalog has. */
export type Place = Omit<Subject, "rule">;

export interface Written {
  readonly place: Place;
  readonly passage: Passage;
}

/** What the catalog says of one table, with the terms that are about it. */
export interface Entry {
  readonly table: Table;
  /** Undefined where the warehouse lacks the table. Otherwise the table's own text comes first, even if it is empty. */
  readonly texts: readonly Written[] | undefined;
  /** The catalog's columns that the warehouse lacks. */
  readonly missing: readonly string[];
}

/** Every text of the catalog, by table. `applied` come oldest first. `elsewhere` counts the sentences that belong to no table. */
export function entriesOf(
  catalog: Catalog,
  survey: Survey,
  applied: readonly Proposal[],
): { entries: Entry[]; elsewhere: number } {
  const keyOf = (target: GapTarget): string => gapName(target).toLowerCase();
  const written = applied.flatMap(({ claims, wording }) =>
    claims.map((claim) => ({ claim, words: wording?.text ?? "" })),
  );
  const approved = groupBy(written, ({ claim }) => keyOf(targetOf(claim)));
  const claimsAt = (target: GapTarget): Claim[] => (approved.get(keyOf(target)) ?? []).map(({ claim }) => claim);
  const described = new Map(
    catalog.tables.flatMap(({ name: table, columns }) =>
      columns.map(({ name: column, description }) => [keyOf({ table, column }), description] as const),
    ),
  );
  const values = new StoredValues(survey, (ref) => ({
    description: described.get(keyOf(ref)) ?? "",
    claim: claimsAt(ref)
      .flatMap((claim) => (claim.kind === "values" ? claim : []))
      .at(-1),
  }));
  const links = catalog.tables.flatMap((table) =>
    [table, ...table.columns].flatMap(({ terms }) => terms.map((term) => ({ term, table: table.name }))),
  );
  const linked = groupBy(links, ({ term }) => term);
  const listed = new Set(catalog.tables.map(({ name }) => survey.table(name)));
  const homeOf = ({ name, definition }: Term): TableSchema | undefined => {
    const qualifiers = definition.match(/\w+(?:\.\w+)?(?=\.\w)/g) ?? [];
    const names = [
      ...claimsAt({ table: "", column: null, term: name }),
      ...qualifiers.map((table) => ({ table })),
      ...(linked.get(name) ?? []),
    ];
    const rowsOf = /\b(?:rows (?:of|in)|from|in) `?([\w.]*\w)/gi;
    const tables = [
      ...names.map(({ table }) => table),
      ...[...definition.matchAll(rowsOf)].map(([, table = ""]) => table),
    ];
    return tables.map((table) => survey.table(table)).find((table) => table && listed.has(table));
  };
  const termNames = new Set(catalog.terms.map(({ name }) => plainText(name)));
  const isTerm = (name: string): boolean => termNames.has(plainText(name));
  const terms = groupBy(catalog.terms, homeOf);

  const entries = catalog.tables.map((table): Entry => {
    const stored = survey.table(table.name);
    if (!stored) return { table, texts: undefined, missing: [] };
    const at = (text: string, name: string | null, term: string | null): Written => {
      const place = { table: table.name, column: name, term };
      const column = name === null ? undefined : findNamed(stored.columns, name);
      return {
        place,
        passage: {
          text,
          table: stored,
          column,
          term,
          approved: approved.get(keyOf(place)) ?? [],
          isTerm,
          survey,
          values,
        },
      };
    };
    const present = groupBy(table.columns, ({ name }) => findNamed(stored.columns, name) !== undefined);
    const texts = [
      at(table.description, null, null),
      ...(present.get(true) ?? []).map(({ name, description }) => at(description, name, null)),
      ...(terms.get(stored) ?? []).map(({ name, definition }) => at(definition, null, name)),
    ];
    const missing = (present.get(false) ?? []).map(({ name: column }) => targetName({ table: table.name, column }));
    return { table, texts, missing };
  });
  const loose = [
    ...(terms.get(undefined) ?? []).map(({ definition }) => definition),
    ...catalog.documents.map(({ text }) => text),
  ];
  return { entries, elsewhere: loose.flatMap(sentencesOf).length };
}
