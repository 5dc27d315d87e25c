import { type Catalog, findTarget } from "../../catalog/catalog.js";
import { type Claim, kindOf, targetOf } from "../../claims/claim.js";
import { type Described, describedIn } from "../../claims/described.js";
import { groupBy, unique } from "../../core/collections.js";
import { findNamed, findTable } from "../../core/names.js";
import { oneLine } from "../../core/prose.js";
import { gapName } from "../../core/subject.js";
import { isOpen, type Proposal } from "../../proposals/proposal.js";

/** A claim that the catalog makes today, and its words there. */
export interface Fact {
  readonly claim: Claim;
  readonly words: string;
  readonly isApproved: boolean;
}

export interface Facts {
  readonly stated: readonly Fact[];
  /** What people wrote that a query has to follow, and that gives no SQL. */
  readonly unread: readonly Described[];
  /** With only what people wrote in its descriptions, since our own sentences name nothing. */
  readonly own: Catalog;
}

/**
 * `proposals` are oldest first. A claim whose words a person has since changed is theirs, and is read as such.
 * One whose words wait to be corrected gives no SQL.
 */
export function factsOf(catalog: Catalog, proposals: readonly Proposal[]): Facts {
  const applied = proposals.filter(({ status }) => status === "applied");
  const corrections = proposals.filter(isOpen);
  const isStale = ({ claim, words }: Fact): boolean =>
    corrections.some(({ gap, ask, wording }) => {
      const old = oneLine(ask?.inPlaceOf ?? wording?.inPlaceOf ?? "");
      return old !== "" && gapName(gap) === gapName(targetOf(claim)) && (words.includes(old) || old.includes(words));
    });
  const documents = catalog.documents.map(({ text }) => text);
  const approved = applied.toReversed().flatMap(({ claims, wording }) =>
    claims.flatMap((claim): Fact | [] => {
      const { term, ...target } = targetOf(claim);
      const text = term ? findNamed(catalog.terms, term)?.definition : findTarget(catalog, target)?.description;
      const places = [text ?? "", ...documents].map(oneLine);
      const words = [kindOf(claim).say(claim, ""), wording?.text]
        .map((own) => oneLine(own ?? ""))
        .find((own) => own !== "" && places.some((place) => place.includes(own)));
      return words && findTable(catalog.tables, claim.table) ? { claim, words, isApproved: true } : [];
    }),
  );
  const ours = groupBy(approved, ({ claim }) => findTable(catalog.tables, claim.table));
  const tables = catalog.tables.map((table) => {
    const rest = <T extends { readonly description: string }>(item: T): T => ({
      ...item,
      description: (ours.get(table) ?? []).reduce(
        (text, { words }) => text.replace(words, ""),
        oneLine(item.description),
      ),
    });
    return { ...rest(table), columns: table.columns.map(rest) };
  });
  const described = tables.flatMap(describedIn);
  const theirs = described.flatMap(({ claim, sentence }) =>
    claim ? { claim, words: sentence, isApproved: false } : [],
  );
  // A column may have many codes, filters and joins, and has only one unit.
  const keyOf = ({ claim, words }: Fact): string =>
    JSON.stringify([claim.kind, targetOf(claim), claim.kind === "unit" ? "" : words]);
  const all = unique([...approved, ...theirs], keyOf);
  const doubted = all.filter(isStale).map(({ claim: { kind, table, column }, words }): Described => {
    const about = kind === "default-filter" || kind === "current-row" ? "rows" : "values";
    return { table, column, sentence: words, about, claim: undefined };
  });
  return {
    stated: all.filter((fact) => !isStale(fact)),
    unread: [...described.filter(({ claim }) => !claim), ...doubted],
    own: { ...catalog, tables },
  };
}
